#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# Build Xen and Linux with nothing but CC=seses-gcc, boot them under QEMU, and
# hold the images to seses-check.
#
# Usage: run.sh BUILD-TREE SOURCES RESULTS SYSTEM...
#
# A SYSTEM is built in RESULTS/SYSTEM-MODE for each of $MODES, and never in its
# source tree.  A run that was cut short goes on where it stopped, unless seses
# has changed since.  The mode `plain' hardens nothing.

set -eu
here=$(cd "$(dirname "$0")" && pwd)
tools=$1 sources=$(realpath -m "$2") results=$(realpath -m "$3")
shift 3
: "${MODES:=flow}" "${STEPS:=build probe boot check}" "${JOBS:=$(nproc)}"
unset CC CFLAGS CPPFLAGS LDFLAGS MAKEFLAGS MAKELEVEL MFLAGS
export LC_ALL=C

# logged LOG COMMAND...
# The log grows, since a later make does not repeat the warnings of this one.
logged() {
  log=$PWD/$1
  shift
  "$@" >>"$log" 2>&1 && return
  tail -n 20 "$log"
  echo "$system: see $log"
  return 1
}

# expect WHAT COMMAND...
expect() {
  what=$1
  shift
  if "$@"; then verdict=PASS; else verdict=FAIL; fi
  echo "$verdict: $system in $mode: $what" | tee -a "$verdicts"
  [ $verdict = PASS ]
}

# lacks PATTERN FILE
lacks() {
  [ -f "$2" ] && ! grep -E -m 5 -e "$1" "$2"
}

settings_of() {
  case $1 in
    plain) echo --seses-mode=none --seses-cfi=off --seses-tune=off ;;
    *) echo "--seses-mode=$1" ;;
  esac
}

system_make() {
  compiler="$tools/seses-gcc $(settings_of "$mode")"
  [ "$mode" != plain ] || compiler=gcc
  make -C "$tree" O="$PWD" -j"$JOBS" CC="$compiler" "$@"
}

# Kconfig drops in silence what it cannot have.
has_options() {
  ! grep -h '^CONFIG_' "$@" | grep -v -x -F -f .config
}

configure_once() {
  [ -f configured ] || { logged configure.log configure && touch configured; }
}

step_build() {
  expect "has its source" logged fetch.log \
    sh "$here/../../contrib/runtime/fetch-source.sh" "$package" \
    "$sources/$package" &&
    expect "is configured" configure_once &&
    expect "builds" logged build.log system_make || return
  check_warnings build.log
}

check_warnings() {
  expect "$1 has no orphan section" lacks 'orphan section' "$1"
  expect "$1 has no word from modpost" lacks 'modpost: ' "$1"
  expect "$1 has no word from objtool" lacks 'objtool: ' "$1"
  return 0
}

. "$here/../lib/results.sh"
. "$here/machine.sh"
. "$here/judge.sh"

# Of a plain build, only the probe depends on seses.
enter_build_folder() {
  if [ "$mode" = plain ]; then
    enter_results "$tools" "$1/probe" && cd "$1" || return
  else
    enter_results "$tools" "$1"
  fi
}

# A step fails only if the later ones cannot do without it.
run_system() (
  system=$1 mode=$2
  set +e
  case $system in
    xen) . "$here/xen.sh" ;;
    linux | linux-kvm | linux-6.12) . "$here/linux.sh" ;;
    linux-defconfig)
      . "$here/linux.sh"
      . "$here/defconfig.sh"
      ;;
    *)
      expect "is one of xen, linux, linux-kvm, linux-6.12 and linux-defconfig" false
      return
      ;;
  esac
  enter_build_folder "$results/$system-$mode" ||
    expect "has a build folder" false || return
  for step in $STEPS; do
    "step_$step" || break
  done
)

mkdir -p "$sources" "$results"
verdicts=$(mktemp)
trap 'rm -f "$verdicts"' EXIT
for name; do
  for each_mode in $MODES; do
    run_system "$name" "$each_mode" || true
  done
done
failed=$(grep -c ^FAIL "$verdicts" || true)
echo "$(grep -c ^PASS "$verdicts" || true) passed, $failed failed"
[ "$failed" -eq 0 ]
