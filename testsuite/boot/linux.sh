# SPDX-License-Identifier: GPL-3.0-or-later
# What run.sh needs to know of a small Linux.
# shellcheck shell=sh disable=SC2034,SC2154 # run.sh shares its variables

case $system in
  linux | linux-kvm) package=linux-source-6.1 ;;
  *) package=linux-source-6.12 ;;
esac
tree=$sources/$package

# configure_from TARGETS FILE...
configure_from() {
  targets=$1
  shift
  # shellcheck disable=SC2086 # a list of targets
  system_make $targets &&
    "$tree/scripts/kconfig/merge_config.sh" -m .config "$@" &&
    system_make olddefconfig &&
    has_options "$@"
}

configure() {
  set -- "$here/linux.config"
  [ "$system" = linux ] || set -- "$@" "$here/$system.config"
  configure_from tinyconfig "$@"
}

# A function that every configuration has, for a direct look at its return.
sample=sys_ni_syscall

step_probe() {
  mkdir -p probe
  for file in Kbuild probe.h report.h linux.c tracers.c entry.S; do
    cmp -s "$here/probe/$file" "probe/$file" || cp "$here/probe/$file" probe
  done
  expect "builds the probe" logged probe.log make_first_process || return
  check_warnings probe.log
}

make_first_process() {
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

# Hold the console of the machine $1 to what the probe must have said.
check_console() {
  expect "$1: the kernel has no complaint" \
    lacks 'WARNING: CPU|BUG:|Oops|Call Trace|Kernel panic' "$1.console"
  expect_reports "$1" 'fault recovery' 'static call' 'jump label' unwinding \
    'RSB macros in assembly' 'RSB fill in ring 0'
  ! has_option FUNCTION_TRACER || expect_reports "$1" tracer
  ! has_option KPROBES || expect_reports "$1" kprobe kretprobe
}

has_option() {
  grep -q -x "CONFIG_$1=y" .config
}

# boot_linux NAME KERNEL-ARGUMENTS
boot_linux() {
  boot "$1" vmlinux 'seses: done' -cpu Skylake-Client -m 128 \
    -kernel arch/x86/boot/bzImage -initrd probe/ramdisk \
    -append "console=ttyS0 panic=-1 $2" && check_console "$1"
}

step_boot() {
  boot_linux default '' || return
  # This patches out every thunk.
  [ "$system" = linux ] || boot_linux unmitigated mitigations=off || return
  has_option MITIGATION_CALL_DEPTH_TRACKING || return 0
  # This sends every direct call through the padding ahead of its callee.
  boot_linux stuffed 'spectre_v2=retpoline retbleed=stuff' &&
    expect "stuffed: tracks the depth of calls" \
      grep -q 'callthunks: Setting up call depth tracking' stuffed.console
}

# are_apart BYTES FIRST LAST
# The kernel counts its way into some arrays of routines.
are_apart() {
  nm vmlinux | awk -v first="$2" -v last="$3" '
    $3 == first { from = $1 } $3 == last { to = $1 }
    END { print "0x" substr(to, 9), "0x" substr(from, 9) }' | {
    read -r to from
    [ $((to - from)) -eq "$1" ]
  }
}

check_thunks() {
  for kind in '' call_ jump_; do
    [ -z "$kind" ] || has_option MITIGATION_CALL_DEPTH_TRACKING || break
    expect "the indirect_${kind}thunks are 32 bytes apart" are_apart 480 \
      "__x86_indirect_${kind}thunk_rax" "__x86_indirect_${kind}thunk_r15"
  done
  expect "$sample returned by a thunk before the boot" \
    has_return vmlinux 'jmp .*<__x86_return_thunk>'
}

step_check() {
  expect "the probe passes seses-check" only_reported_gaps probe/probe.ko
  check_image vmlinux 990
  check_running default vmlinux
  [ "$system" = linux ] && return
  check_running unmitigated vmlinux
  check_thunks
  expect "unmitigated: $sample has lost that thunk" \
    has_return unmitigated.running ret
  ! has_option KVM ||
    expect "KVM's stubs are 16 bytes apart" are_apart 48 em_div_ex div_rcx
}
