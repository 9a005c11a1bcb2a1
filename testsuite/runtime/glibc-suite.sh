#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# Usage, in the build folder: glibc-suite.sh MODE FOLDER...
#
# Run glibc's own tests of each FOLDER in the tree that the runtime of MODE was
# built in.  Some fail for the machine's sake, so each that fails is run again
# in a build with no hardening, and counts only if it passes there.

set -eu

mode=$1
shift
build=$PWD
: "${MAKE:=make}" "${JOBS:=$(nproc)}"

# in_tree MODE ARGUMENT...
# Some tests have gaps on purpose, such as a trampoline.
in_tree() {
  tree=$build/runtimes/glibc-$1.partial/build/libc
  shift
  MAKEFLAGS='' TIMEOUTFACTOR=10 make -C "$tree" -j"$JOBS" "$@" \
    CC="${tree%/*}/bin/bare-cc --seses-gaps=note" \
    >>"$tree/tests.log" 2>&1 </dev/null && return
  echo "glibc-suite.sh: cannot build the tests; see $tree/tests.log" >&2
  exit 1
}

passes_in_plain_build() {
  "$MAKE" -s runtimes/glibc-plain/manifest </dev/null || exit
  in_tree plain "$build/runtimes/glibc-plain.partial/build/libc/testroot.pristine/install.stamp"
  in_tree plain test t="$1"
  grep -q -E '^X?PASS:' "$tree/$1.test-result"
}

results=runtimes/glibc-$mode.sum
: >"$results"
for folder; do
  echo "Testing $folder"
  in_tree "$mode" "$folder/tests"
  cat "$tree/$folder/subdir-tests.sum" >>"$results"
done

failed=0 shared=0
# shellcheck disable=SC2013 # a name is one word
for name in $(awk '/^(FAIL|UNRESOLVED|ERROR):/ { print $2 }' "$results"); do
  if passes_in_plain_build "$name"; then
    echo "FAIL: $name"
    failed=$((failed + 1))
  else
    echo "$name does not pass in the plain build either"
    shared=$((shared + 1))
  fi
done
echo "$(grep -c -E '^X?PASS:' "$results") passed, $failed failed," \
  "$shared failed in both builds," \
  "$(grep -c -E '^(UNSUPPORTED|XFAIL):' "$results") unsupported or expected to fail"
[ $failed -eq 0 ]
