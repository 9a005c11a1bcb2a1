#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# Usage, in the build folder: harden-system.sh GCC FOLDER
#
# Fill FOLDER/flow and FOLDER/full with hardened copies of what the system links
# into each dynamic program: the start files, libgcc.a and libc_nonshared.a.
# FOLDER/originals lists the files that seses-ld puts them in the place of.
#
# An object is left as it is unless its assembly gives back the same object, and
# hardens with no gap.  seses-check then names it in a program that uses it.

set -eu

gcc=$1 folder=$2
tools=$PWD work=$PWD/$2.partial
MODES="flow full"
export LC_ALL=C

system_file() {
  "$gcc" -m64 -print-file-name="$1"
}

# The contents and relocations of each section that is copied, in any order.
describe() {
  objdump -s -r "$1" | awk '
    /^Contents of section / { section = substr($4, 1, length($4) - 1) }
    /^RELOCATION RECORDS / { section = substr($4, 2, length($4) - 3) }
    section ~ /^\.(text|init|fini|ctors|dtors|data|rodata|tm_|note\.ABI)/ && NF {
      print section, $0
    }' | sort
}

# Make MODE/NAME of the object NAME for each mode, or fail.
harden() {
  "$tools/seses-lift" "$1" >lifted.s &&
    "$assembler" --64 lifted.s -o lifted.o &&
    [ "$(describe "$1")" = "$(describe lifted.o)" ] || return
  # Only the comparison needs each instruction to stay where it was.
  sed -i 's/{disp32} //; /# padding$/d' lifted.s
  for mode in $MODES; do
    "$tools/seses-as" --assembler="$assembler" --64 --mode="$mode" --mask=off \
      --gaps=error lifted.s -o "$mode/$1" || return
  done
}

harden_or_tell() {
  harden "$1" 2>>log && return
  echo "$1 is left as it is" | tee -a log
  return 1
}

harden_start_file() {
  path=$(system_file "$1")
  [ -f "$path" ] || return 0
  cp "$path" .
  ! harden_or_tell "$1" || echo "$path" >>originals
}

# Decimal floating point is most of libgcc, and is seldom used.  Split stacks
# and the prologues of ms_abi count on the code around them.
# harden_archive NAME FILE-THAT-THE-LINKER-IS-GIVEN
harden_archive() {
  path=$(system_file "$1")
  [ -f "$path" ] || return 0
  members=$(ar t "$path" |
    grep -v -E '^bid|^_isinfd|_[sdt]d[._]|morestack|ms64' || :)
  # shellcheck disable=SC2086 # a list of names
  ar x "$path" $members
  for member in $members; do
    harden_or_tell "$member" || :
  done
  for mode in $MODES; do
    copy=$mode/libseses-${1#lib}
    cat "$path" >"$copy"
    for member in $members; do
      [ ! -f "$mode/$member" ] || echo "$mode/$member"
    done >hardened
    xargs ar rD "$copy" <hardened
    xargs rm -f <hardened
  done
  system_file "$2" >>originals
}

assembler=$(command -v "$("$gcc" -print-prog-name=as)")
rm -rf "$work" "$folder"
mkdir -p "$work"
cd "$work"
# shellcheck disable=SC2086 # a list of names
mkdir $MODES
touch log originals

for name in crt1 Scrt1 crti crtn crtbegin crtbeginS crtend crtendS crtfastmath \
  crtprec32 crtprec64 crtprec80; do
  harden_start_file $name.o
done
harden_archive libgcc.a libgcc.a
harden_archive libc_nonshared.a libc.so

cd "$tools"
mkdir "$folder"
for kept in $MODES log originals; do
  mv "$work/$kept" "$folder"
done
rm -rf "$work"
