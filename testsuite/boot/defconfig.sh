# SPDX-License-Identifier: GPL-3.0-or-later
# What run.sh needs to know of Linux's defconfig, beyond what linux.sh has.  The
# machine starts from a disk, and runs probe/workload.c there.  QEMU counts the
# kernel's instructions meanwhile, with the plugin in count.c.
# shellcheck shell=sh disable=SC2034,SC2154 # run.sh shares its variables

known_finding=unknown-target,___bpf_prog_run

configure() {
  configure_from 'defconfig kvm_guest.config' "$here/$system.config"
}

make_first_process() {
  mkdir -p probe/root/dev probe/root/tmp
  # The module uses the RSB attributes, and so needs seses in the plain build.
  system_make M="$PWD/probe" modules CC="$tools/seses-gcc $(settings_of "$mode")" &&
    cp probe/probe.ko probe/root &&
    gcc -O2 -static "$here/probe/workload.c" -o probe/root/init &&
    gcc -O2 -shared -fPIC "$here/count.c" -o probe/count.so
}

step_boot() {
  rm -f probe/disk counts
  # The clock follows the count of instructions, so each run is like the last.
  expect "has a disk" logged probe.log \
    env PATH="$PATH:/usr/sbin" mke2fs -q -t ext4 -d probe/root probe/disk 64M &&
    boot default vmlinux 'seses: workload done' -cpu Skylake-Client -m 256 \
      -icount shift=0,sleep=off -plugin probe/count.so,output=counts \
      -kernel arch/x86/boot/bzImage \
      -drive file=probe/disk,format=raw,if=virtio \
      -append 'console=ttyS0 panic=-1 nokaslr root=/dev/vda rw init=/init' ||
    return
  check_console default
  expect_reports default files processes sockets
  echo "What $system ran in $mode.  These are counts, and no timings:"
  awk 'BEGIN { split("files processes sockets", part) }
    NR > 1 { printf "%-10s %12d instructions %10d fences\n", part[NR - 1],
               $1 - instructions, $2 - fences }
    { instructions = $1; fences = $2 }' counts
}

step_check() {
  [ "$mode" != plain ] || return 0
  expect "the probe passes seses-check" only_reported_gaps probe/probe.ko
  check_image vmlinux 998
  check_running default vmlinux
  check_thunks
  expect "the report says what IBT covers" \
    grep '^Spectre v2 in a kernel: ' vmlinux.summary
}
