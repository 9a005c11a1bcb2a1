# SPDX-License-Identifier: GPL-3.0-or-later
# Holds an image to seses-check, and counts the gaps that remain.
# shellcheck shell=sh disable=SC2154 # run.sh shares its variables

# Write the report on the file $1 to $1.csv, and its summary to $1.summary.
write_report() {
  "$tools/seses-check" --format=csv "$1" >"$1.csv" 2>"$1.summary"
  [ $? -le 1 ] && [ "$(wc -l <"$1.csv")" -gt 1 ]
}

# The first three columns are the verdict, the finding and the gap, and the
# eighth is the function.  A system may set $known_finding to one FINDING,FUNCTION
# that doc/kernels.md explains.
only_reported_gaps() {
  write_report "$1" &&
    awk -F , -v known="${known_finding:-}" '
      NR > 1 && $2 != "" && $3 == "" && $2 "," $8 != known { if (count++ < 5) print }
      END { if (count) print count, "findings lie in no reported gap"; exit count > 0 }' \
      "$1.csv"
}

# enough_pass IMAGE THOUSANDTHS
enough_pass() {
  awk -v least="$2" '
    / functions in 1 file: / { print; is_enough = $6 * 1000 >= $1 * least }
    END { exit !is_enough }' "$1.summary"
}

print_gaps() {
  echo "Gaps in $system's $1 in $mode, as findings and functions:"
  awk -F , 'NR > 1 && $3 != "" { findings[$3]++; functions[$3] += !seen[$3, $8]++ }
    END { for (gap in findings) printf "%7d %5d  %s\n", findings[gap], functions[gap], gap }' \
    "$1.csv" | sort -n -r
}

# check_image IMAGE THOUSANDTHS
check_image() {
  expect "$1 has no finding outside reported gaps" only_reported_gaps "$1"
  expect "$2 in 1000 functions of $1 pass" enough_pass "$1" "$2"
  print_gaps "$1"
}

# An awk function: whether the last two instructions protect a return, with a
# fence or with a tag.
# shellcheck disable=SC2016 # a pattern for awk
IS_PROTECTED='
  function is_protected() {
    return second_last ~ /^shlq +\$0x0,\(%rsp\)/ && last ~ /^lfence/ ||
      second_last ~ /^or +\(%rsp\),%r11/ && last ~ /^mov +%r11,\(%rsp\)/
  }'

# has_return IMAGE PATTERN
# Whether $sample has a way out that matches PATTERN, and each is protected.
has_return() {
  objdump --disassemble="$sample" --no-show-raw-insn "$1" |
    awk -F '\t' -v wanted="^($2)" "$IS_PROTECTED"'
      $2 ~ /^(ret|jmp .*_return_thunk>)/ {
        found += $2 ~ wanted
        bare += !is_protected()
      }
      { second_last = last; last = $2 }
      END { exit !found || bare }'
}

# Print the functions of the image $1 that have a return with no sequence.  A
# kernel may have turned a jump to the thunk into a jump to another one.  Linux
# writes a bare return into a static call's stub when it sets that to null, as
# doc/kernels.md says.
bare_returns() {
  objdump -d -j .text --no-show-raw-insn "$1" |
    awk -F '\t' "$IS_PROTECTED"'
      /^[0-9a-f]+ <.*>:$/ { name = $0 }
      $2 ~ /^(ret|jmp .*_return_thunk>)/ && !is_protected() { print name }
      NF > 1 { second_last = last; last = $2 }' | grep -v '<__SCT__' | sort -u
}

# keeps_all_returns IMAGE RUNNING
keeps_all_returns() {
  bare_returns "$1" >"$1.bare" && bare_returns "$2" >"$2.bare" &&
    ! comm -13 "$1.bare" "$2.bare" | grep -m 5 .
}

# check_running NAME IMAGE
# Judge the code that the machine NAME was running.
check_running() {
  expect "$1: the return of $sample is still protected" \
    has_return "$1.running" 'ret|jmp'
  expect "$1: no other return has lost its sequence" \
    keeps_all_returns "$2" "$1.running"
}
