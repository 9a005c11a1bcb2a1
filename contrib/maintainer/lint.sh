#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# Check the layout of all C and C++, analyse it and the shell scripts, and see
# that each source opens with its licence and its purpose.
# Inputs of tests, whose shape is the test, are left out.
#
# Usage: lint.sh [FILE | FOLDER]...

set -u
cd "$(dirname "$0")/../.." || exit

[ $# -gt 0 ] || set -- bootstrap configure.ac Makefile.am .ci plugin contrib \
  bench testsuite
status=0

code() {
  find "$@" -type f \( -name '*.[ch]' -o -name '*.cc' \) \
    \( ! -path 'testsuite/*' -o -path 'testsuite/unit/*' \
    -o -path 'testsuite/fuzz/*' -o -path 'testsuite/boot/*' \
    -o -path 'testsuite/patching/support/*' \) | sort
}

scripts() {
  find "$@" -type f \( -name '*.sh' -o ! -name '*.*' \) \
    -exec grep -l -E '^#!.*[/ ](ba)?sh$|^# shellcheck shell=' {} + | sort
}

sources() {
  code "$@"
  scripts "$@"
  find "$@" -type f ! -path 'testsuite/*/*/*' |
    grep -E '\.(tcl|exp|awk|gp|mk|am|ac)$' | sort
}

# cppcheck does not read GCC's headers, and so must be told of its loops.
# It cannot see them set their iterators; the compiler's warnings cover that.
loop_macros=$(grep -r -o -h -w 'FOR_[A-Z_]*' plugin/gcc | sort -u |
  sed 's/.*/-D&(...)=while(more())/')

each() {
  xargs -r -d '\n' "$@"
}

sources "$@" | each awk -f contrib/maintainer/heads.awk || status=1
code "$@" | each clang-format --dry-run --Werror || status=1
# shellcheck disable=SC2086 # a list of flags
code "$@" | grep -v '\.h$' |
  each cppcheck --quiet --error-exitcode=1 -j "$(nproc)" --inline-suppr \
    --enable=warning,performance,portability --std=c11 --std=c++11 \
    --library=gnu --library=posix --library=bsd --template=gcc \
    -I plugin -I contrib/check $loop_macros '--suppress=uninitvar:plugin/gcc/*' \
    -D__GNUC__=12 -D__x86_64__ -D_GNU_SOURCE -DPACKAGE_VERSION='"0"' ||
  status=1
scripts "$@" | each shellcheck --external-sources --source-path=SCRIPTDIR \
  --format=gcc || status=1

exit $status
