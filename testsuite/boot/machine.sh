# SPDX-License-Identifier: GPL-3.0-or-later
# Boots an image under QEMU, and reads back the code that it then runs.
# shellcheck shell=sh

: "${BOOT_SECONDS:=120}"

# Print the address and the size of the text of the image $1.
text_of() {
  objdump -h "$1" | awk '$2 == ".text" { print "0x" $4, "0x" $3 }'
}

# monitor_commands NAME IMAGE LAST-LINE
monitor_commands() {
  for _ in $(seq "$BOOT_SECONDS"); do
    if grep -q -F -e "$3" "$1.console"; then
      echo "memsave $(text_of "$2") \"$1.text\""
      break
    fi
    [ ! -f "$1.stopped" ] || return 0
    sleep 1
  done
  echo quit
}

run_machine() {
  name=$1 image=$2 last_line=$3
  shift 3
  rm -f "$name.text" "$name.stopped" "$name.running"
  : >"$name.console"
  monitor_commands "$name" "$image" "$last_line" | {
    timeout $((BOOT_SECONDS + 30)) qemu-system-x86_64 -accel tcg -nodefaults \
      -nic none -display none -no-reboot -monitor stdio \
      -serial "file:$name.console" "$@"
    touch "$name.stopped"
  }
  [ -s "$name.text" ] || {
    tail -n 15 "$name.console"
    return 1
  }
}

# Write NAME.running: the image, with the text that the machine had.
save_running_image() {
  offset=$(objdump -h "$2" | awk '$2 == ".text" { print "0x" $6 }')
  cp "$2" "$1.running" &&
    dd if="$1.text" of="$1.running" bs=1M seek=$((offset)) oflag=seek_bytes \
      conv=notrunc status=none &&
    ! cmp -s "$2" "$1.running"
}

# boot NAME IMAGE LAST-LINE QEMU-ARGUMENT...
# Run the machine until it prints LAST-LINE.  IMAGE has its symbols.
boot() {
  expect "$1: boots" logged qemu.log run_machine "$@" &&
    expect "$1: has patched its code" save_running_image "$1" "$2"
}

# expect_reports NAME SUBJECT...
expect_reports() {
  name=$1
  shift
  for subject; do
    expect "$name: $subject" grep -q -F "seses: $subject: ok" "$name.console"
  done
  return 0
}
