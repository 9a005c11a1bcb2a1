#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# Run the commands of pages of the manual as they are written, with the seses
# that is on PATH.  Those are the blocks that are marked `sh'.  A block that is
# marked `bash' needs more than this script provides, and is left out.
#
# Usage: run.sh SOURCES PAGE...

set -eu
top=$(cd "$(dirname "$0")/../.." && pwd)
sources=$(realpath -m "$1")
shift
unset CC CFLAGS CPPFLAGS LDFLAGS MAKEFLAGS MAKELEVEL MFLAGS

mkdir -p "$sources"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
sh "$top/contrib/runtime/fetch-source.sh" zlib "$sources/zlib" >"$work/log" 2>&1 || {
  cat "$work/log"
  exit 1
}

# What a page says that its commands print, as one pattern a line.
promises_of() {
  case $1 in
    tutorial)
      printf '%s\n' 'lookup: fail at level flow' '^exit status 1' \
        '^lookup.o: meets flow' '^lookup.o: meets slh' \
        '^flow/minigzip: meets flow' '^slh/minigzip: meets slh'
      ;;
    libraries) printf '%s\n' 'zlib shared test OK' '^libz.so: meets flow' ;;
    servers) printf '%s\n' '^ready' 'libc.so.6: meets slh' ;;
    audit) printf '%s\n' '^exit status 1' 'vendor' ' 1 exempt' ;;
  esac
}

run_page() (
  mkdir "$work/$1" && cd "$work/$1" || exit
  case $1 in
    tutorial) cp -R "$sources/zlib" zlib ;;
    libraries) cp -R "$sources/zlib/." . ;;
  esac
  awk '/^```/ { is_run = $0 == "```sh"; next } is_run' "$top/doc/$1.md" >"$work/commands"
  HOME=$PWD bash -e "$work/commands" >"$work/log" 2>&1 </dev/null || exit
  promises_of "$1" | while read -r pattern; do
    grep -q -e "$pattern" "$work/log" && continue
    echo "Nothing matches '$pattern'." >>"$work/log"
    exit 1
  done
)

passed=0 failed=0
for page; do
  if run_page "$page"; then
    echo "PASS: $page.md"
    passed=$((passed + 1))
  else
    tail -n 30 "$work/log"
    echo "FAIL: $page.md"
    failed=$((failed + 1))
  fi
done
echo "$passed passed, $failed failed"
[ $failed -eq 0 ]
