#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# Usage, in the build folder: cost.sh musl|glibc MODE...
#
# What a hardened runtime costs.  Each workload is hardened in each MODE, and
# linked once with the plain runtime and once with that mode's.  The figures
# are CPU time against the plain workload on the plain runtime, each the least
# of some interleaved rounds.  For glibc the plain runtime is the system's.
# `make bench-runtime' builds what this needs.

set -eu

programs=$(cd "$(dirname "$0")/programs" && pwd)
runtimes=$PWD/runtimes/ driver=$PWD/seses-g++
[ "$1" = musl ] || runtimes=$runtimes$1-
shift
modes=$*
WORKLOADS="sqlite libc cxx"
PLAIN="--seses-mode=none --seses-cfi=off --seses-tune=off"
: "${ROUNDS:=5}"

command -v hyperfine >/dev/null || {
  echo "cost.sh: install hyperfine" >&2
  exit 1
}

# compiler MODE RUNTIME WORD...
compiler() {
  case $1 in
    plain) settings=$PLAIN ;;
    *) settings=--seses-mode=$1 ;;
  esac
  runtime=$runtimes$2
  shift 2
  case $runtime in
    */glibc-plain) ;;
    */plain) set -- --seses-runtime="$runtime" "$@" && settings=$PLAIN ;;
    *) set -- --seses-runtime="$runtime" "$@" ;;
  esac
  # shellcheck disable=SC2086 # a list of flags
  "$driver" $settings -O2 "$@"
}

# Make WORKLOAD.MODE.RUNTIME for the mode $1 and each runtime in $2.
build_workloads() {
  compiler "$1" "$1" -x c -c "$programs/libc-workload.c" -o libc.o
  compiler "$1" "$1" -c "$programs/cxx-workload.cc" -o cxx.o
  for base in $2; do
    compiler "$1" "$base" "$runtimes$1-sqlite"/*.o -o "sqlite.$1.$base"
    compiler "$1" "$base" libc.o -o "libc.$1.$base"
    compiler "$1" "$base" cxx.o -o "cxx.$1.$base"
  done
}

# Print the name of the program $1, and its CPU time.  A wrong answer is fatal.
measure() {
  hyperfine --runs 1 --shell none --style none --output ./answer \
    --export-csv time.csv "./$1 :memory: '.read workload.sql'"
  expected=${1%%.*}-answer
  [ -f "$expected" ] || cp answer "$expected"
  cmp answer "$expected" >&2
  awk -F, -v name="$1" 'NR == 2 { print name, $5 + $6 }' time.csv
}

print_table() {
  awk -v workloads="$WORKLOADS" -v modes="$modes" '
    !($1 in least) || $2 < least[$1] { least[$1] = $2 }
    END {
      format = "%-8s %-6s %13s %16s\n"
      printf format, "workload", "mode", "plain runtime", "hardened runtime"
      mode_count = split(modes, mode)
      for (w = 1; w <= split(workloads, workload); w++)
        for (m = 1; m <= mode_count; m++) {
          name = workload[w] "." mode[m] "."
          base = least[workload[w] ".plain.plain"]
          printf format, workload[w], mode[m],
            sprintf("%.2f", least[name "plain"] / base),
            sprintf("%.2f", least[name mode[m]] / base)
        }
    }' seconds
}

rm -rf runtimes/cost
mkdir runtimes/cost
cd runtimes/cost
cp "$programs/workload.sql" .
build_workloads plain plain
for mode in $modes; do
  build_workloads "$mode" "plain $mode"
done
for _ in $(seq "$ROUNDS"); do
  for program in *.*.*; do
    measure "$program"
  done
done >seconds
print_table
