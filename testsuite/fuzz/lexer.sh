#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# Fuzz the reading and hardening of assembly text, under ASan and UBSan.
#
# Usage: lexer.sh SOURCE-TREE WORK-FOLDER SECONDS

set -eu
source=$1 work=$2 seconds=$3
clang=${FUZZ_CC:-clang-19}
mkdir -p "$work/corpus"

set --
for file in "$source"/plugin/support/*.c "$source"/plugin/core/*.c \
  "$source"/plugin/core/*/*.c "$source"/plugin/core/*/*/*.c \
  "$source"/plugin/text/*.c \
  "$source"/plugin/text/*/*.c; do
  case $file in
  */filter*) ;;
  *) set -- "$@" "$file" ;;
  esac
done
"$clang" -std=c11 -D_GNU_SOURCE -DPACKAGE_VERSION='"0"' -I"$source/plugin" \
  -g -O1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
  "$source/testsuite/fuzz/lexer.c" "$@" -o "$work/lexer"

# The letter is the byte of settings: flow with cfi, in a function or not.
for file in "$source"/testsuite/as/*/*.s; do
  for settings in F V; do
    { printf %s $settings && cat "$file"; } > "$work/corpus/$settings-${file##*/}"
  done
done
grep -o -h -w '[.a-z][a-z0-9_]*' "$source/plugin/text/syntax/directive.c" \
  "$source/plugin/text/x86/mnemonic.c" "$source/plugin/text/syntax/section.c" |
  sort -u | sed 's/.*/"&"/' > "$work/words"

"$work/lexer" -max_total_time="$seconds" -max_len=1024 -timeout=10 \
  -dict="$work/words" -artifact_prefix="$work/" -print_final_stats=1 \
  "$work/corpus"
