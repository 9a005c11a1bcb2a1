#!/bin/sh
# SPDX-License-Identifier: 0BSD
# Show a function of demo.c fail the checker, and then harden, check and run it.
#
# Usage, in the build directory: demo.sh GCC

set -eu
gcc=$1
source=$(dirname "$0")/demo.c
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

compile() {
  "$gcc" -O2 -fno-inline "$source" "$@"
}

# The instructions of `lookup' under the heading $1; the rest are flags.
listing() {
  heading=$1
  shift
  printf '%s\n\n' "$heading"
  compile -S -o - "$@" |
    sed -n -E '/^lookup:/,/\.cfi_endproc/ {
      s/\t?\.Lseses_(here|checked)0:/\1:/; s/\.Lseses_(here|checked)0/\1/
      /^(\t[a-z]|\.L[0-9]+:|here:|checked:)/ { s/^\t/  /; s/\t/ /g; p } }'
}

hardened() {
  listing "mode=$1" -fplugin=./seses.so -fplugin-arg-seses-mode="$1" >"$work/$1"
}

# Print the checker's verdict on `lookup', with its findings.
check() {
  [ -x "$checker" ] || return 0
  printf '$ seses-check --level=flow demo.o\n'
  (cd "$work" && "$checker" -v --level=flow demo.o) |
    awk '/^[^ ]/ { is_shown = /^demo.o: lookup: / } is_shown'
}

checker=$PWD/seses-check
echo
sed -n '/^int$/,/^}/p' "$source" | sed '/^}/q'

printf '\n$ gcc -O2 -c demo.c\n'
compile -c -o "$work/demo.o"
check

echo
listing "plain GCC" >"$work/plain"
hardened flow
hardened slh
pr -m -t -w 96 "$work/plain" "$work/flow" "$work/slh" | expand

printf '\n$ gcc -O2 -fplugin=./seses.so -fplugin-arg-seses-mode=flow -c demo.c\n'
compile -fplugin=./seses.so -fplugin-arg-seses-mode=flow -c -o "$work/demo.o"
check
printf '$ gcc demo.o && ./a.out\n'
"$gcc" "$work/demo.o" -o "$work/a.out"
"$work/a.out"
