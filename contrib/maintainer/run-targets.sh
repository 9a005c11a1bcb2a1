#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# Make each of some targets in turn, and go on after one that fails.
#
# Usage, in the build folder: run-targets.sh 'TARGET [VARIABLE=VALUE...]'...

set -u
: "${MAKE:=make}"
summary=$(mktemp)
trap 'rm -f "$summary"' EXIT

for target; do
  echo "=== make $target"
  start=$(date +%s)
  if eval "$MAKE $target"; then verdict=PASS; else verdict=FAIL; fi
  echo "$verdict: make $target ($(($(date +%s) - start)) s)" >>"$summary"
done
cat "$summary"
failed=$(grep -c ^FAIL "$summary")
echo "$(grep -c ^PASS "$summary") passed, $failed failed"
[ "$failed" -eq 0 ]
