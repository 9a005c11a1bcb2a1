#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# Build outside projects, unmodified and with every gap an error, run their
# tests, and hold their libraries to seses-check.
#
# Usage: run.sh BUILD-TREE SOURCES MODE PACKAGE[=VERSION]...
#
# PACKAGE.sh beside this file is run in a build folder of its own, with the step
# `configure', `build' or `test' as its argument.  A run that was cut short goes
# on where it stopped, unless seses has changed since.

set -eu
here=$(cd "$(dirname "$0")" && pwd)
tools=$1 sources=$(realpath -m "$2") mode=$3
shift 3
unset CC CFLAGS CPPFLAGS LDFLAGS MAKEFLAGS MAKELEVEL MFLAGS

. "$here/../lib/results.sh"

# step NAME COMMAND...
step() {
  log=$PWD/$1.log
  shift
  "$@" >"$log" 2>&1 && return
  tail -n 20 "$log"
  echo "FAIL: $project: see $log"
  return 1
}

run_script() {
  SOURCE=$sources/$project SESES_GCC=$tools/seses-gcc JOBS=${JOBS:-$(nproc)} \
    HARDENING="--seses-mode=$mode --seses-gaps=error" \
    sh -eu "$here/$project.sh" "$1"
}

check_libraries() {
  # shellcheck disable=SC2046 # a list of files
  "$tools/seses-check" --level="$mode" $(run_script libraries)
}

check_project() (
  project=${1%%=*}
  [ -f "$here/$project.sh" ] || {
    echo "run.sh: unknown project '$project'" >&2
    exit 2
  }
  mkdir -p "$sources"
  enter_results "$tools" "$tools/project-results/$project-$mode" || exit
  step fetch sh "$here/../../contrib/runtime/fetch-source.sh" "$1" \
    "$sources/$project" &&
    { [ -f configured ] || step configure run_script configure; } &&
    touch configured &&
    step build run_script build &&
    step test run_script test &&
    step check check_libraries &&
    echo "$project: no gap; $(tail -n 1 test.log); $(tail -n 1 check.log)"
)

passed=0 failed=0
for package; do
  if check_project "$package"; then
    passed=$((passed + 1))
  else
    failed=$((failed + 1))
  fi
done
echo "$passed passed, $failed failed"
[ $failed -eq 0 ]
