#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# Measures what the plugin adds to compile time, on one function of about 10,000
# and of about 100,000 instructions, and on any sources given.  Prints CSV.
#
# Usage: run.sh GCC PLUGIN [SOURCE]...    (BENCH_CFLAGS holds the flags)
#
# perf samples one compilation and sorts its time by who spent it, so a busy
# machine does not disturb the share.  The C library's time goes to the plugin
# as far as it exceeds the share that it has without the plugin.
set -eu

gcc=$1
plugin=$2
shift 2
for tool in perf /usr/bin/time; do
  command -v $tool > /dev/null \
    || { echo "$tool is not installed (packages linux-perf, time)" >&2; exit 1; }
done
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# One function of dependent loads, branches and loops, in $1 steps.
write_function ()
{
  awk -v steps="$1" 'BEGIN {
    print "extern volatile unsigned long limb[64];"
    print "unsigned long f (unsigned long a, unsigned long *p, long n) {"
    print "unsigned long v;"
    for (i = 0; i < steps; i++) {
      if (i % 50 == 0) print "do {"
      printf "v = limb[(a + %d) & 63]; if (v & 4) p[%d] = v + a;", i, i % 64
      print " a = a * 3 + v;"
      if (i % 50 == 49) print "} while (--n & 7);"
    }
    print "return a; }"
  }'
}

# Compile $1 with the flags after it.  Print the milliseconds in GCC, in the
# plugin and in the C library, and the peak memory in kilobytes.
profile ()
{
  # shellcheck disable=SC2086 # BENCH_CFLAGS is a list of words.
  perf record -q -F 2000 -o "$work/samples" /usr/bin/time -f %M \
    -o "$work/memory" "$gcc" -w -S -o "$work/out.s" ${BENCH_CFLAGS:--O2} "$@"
  perf report -i "$work/samples" --stdio -q -n --sort dso 2> /dev/null \
    | awk -v memory="$(cat "$work/memory")" '
        $3 ~ /^cc1/ { gcc += $2 / 2 }
        $3 ~ /seses/ { own += $2 / 2 }
        $3 ~ /^libc/ { libc += $2 / 2 }
        END { print gcc + 0, own + 0, libc + 0, memory }'
}

measure ()
{
  plain=$(profile "$2")
  instructions=$(grep -c '^	[a-z]' "$work/out.s")
  for mode in full flow lvi slh slh-strong; do
    hardened=$(profile "$2" -fplugin="$plugin" -fplugin-arg-seses-mode=$mode)
    printf '%s,%s,%s,' "$1" "$instructions" $mode
    echo "$plain $hardened" | awk '{
      extra = $7 - $3 * $5 / $1
      own = $6 + (extra > 0 ? extra : 0)
      total = $5 + $6 + $7
      printf "%.0f,%.0f,%.1f,%.0f,%.0f\n", total, own,
        100 * own / (total - own), $4 / 1024, $8 / 1024 }'
  done
}

echo input,instructions,mode,compile_ms,plugin_ms,added_percent,plain_mb,peak_mb
for steps in 1100 11000; do
  write_function $steps > "$work/function.c"
  measure "one-function" "$work/function.c"
done
number=0
for source; do
  number=$((number + 1))
  measure "source-$number" "$source"
done
