# SPDX-License-Identifier: GPL-3.0-or-later
# What run.sh needs to know of Linux.
# shellcheck shell=sh disable=SC2034,SC2154 # run.sh shares its variables

package=linux-source-6.1
tree=$sources/$package

configure() {
  set -- "$here/linux.config"
  [ "$system" = linux ] || set -- "$@" "$here/$system.config"
  system_make tinyconfig &&
    "$tree/scripts/kconfig/merge_config.sh" -m .config "$@" &&
    system_make olddefconfig &&
    has_options "$@"
}

# A function that every configuration has, for a direct look at its return.
sample=sys_ni_syscall

step_probe() {
  mkdir -p probe
  for file in Kbuild probe.h linux.c entry.S; do
    cmp -s "$here/probe/$file" "probe/$file" || cp "$here/probe/$file" probe
  done
  expect "builds the probe" logged probe.log make_ramdisk || return
  check_warnings probe.log
}

make_ramdisk() {
  system_make M="$PWD/probe" modules &&
    "$tools/seses-gcc" -O2 -fno-stack-protector -static -nostdlib -e start \
      "$here/probe/init.c" -o probe/init &&
    usr/gen_init_cpio - >probe/ramdisk <<END
dir /dev 755 0 0
nod /dev/console 600 0 0 c 5 1
file /init probe/init 755 0 0
file /probe.ko probe/probe.ko 644 0 0
END
}

# boot_linux NAME KERNEL-ARGUMENTS
boot_linux() {
  boot "$1" vmlinux 'seses: done' -cpu Skylake-Client -m 128 \
    -kernel arch/x86/boot/bzImage -initrd probe/ramdisk \
    -append "console=ttyS0 panic=-1 $2" || return
  expect "$1: the kernel has no complaint" \
    lacks 'WARNING: CPU|BUG:|Oops|Call Trace|Kernel panic' "$1.console"
  expect_reports "$1" 'fault recovery' 'static call' 'jump label' unwinding \
    'RSB macros in assembly' 'RSB fill in ring 0'
}

step_boot() {
  boot_linux default '' || return
  # This patches out every thunk.
  [ "$system" = linux ] || boot_linux unmitigated mitigations=off
}

# KVM's emulator counts its way into arrays of routines.
stubs_keep_their_step() {
  nm vmlinux | awk '$3 == "em_div_ex" { first = $1 } $3 == "div_rcx" { last = $1 }
    END { print "0x" substr(last, 9), "0x" substr(first, 9) }' | {
    read -r last first
    [ $((last - first)) -eq 48 ]
  }
}

step_check() {
  expect "the probe passes seses-check" only_reported_gaps probe/probe.ko
  check_image vmlinux
  check_running default vmlinux
  [ "$system" = linux ] && return
  check_running unmitigated vmlinux
  expect "KVM's stubs are 16 bytes apart" stubs_keep_their_step
  expect "$sample returned by a thunk before the boot" \
    has_return vmlinux 'jmp .*<__x86_return_thunk>'
  expect "unmitigated: $sample has lost that thunk" \
    has_return unmitigated.running ret
}
