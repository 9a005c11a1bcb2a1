# SPDX-License-Identifier: GPL-3.0-or-later
# What run.sh needs to know of Xen.
# shellcheck shell=sh disable=SC2034,SC2154 # run.sh shares its variables

package=xen
tree=$sources/$package/xen

configure() {
  system_make allnoconfig KCONFIG_ALLCONFIG="$here/xen.config" &&
    has_options "$here/xen.config"
}

# A function that every configuration has, for a direct look at its return.
sample=strlen

# Xen loads no modules, so the probe is linked into a second image.  It compiles
# a source in its build folder as it does its own.
step_probe() {
  for file in probe.h report.h xen.c; do
    cmp -s "$here/probe/$file" "common/$file" || cp "$here/probe/$file" common
  done
  expect "builds the probe" logged probe.log link_probe || return
  check_warnings probe.log
}

link_probe() {
  system_make common/xen.o &&
    system_make TARGET=probed ALL_LIBS-y='common/xen.o lib/lib.a' probed
}

# With a file of zeros for its first guest, Xen starts up fully and then stops.
boot_xen() {
  head -c 4096 /dev/zero >zeros
  boot "$1" "$1-syms" 'Manual reset required' -cpu max -m 512 \
    -kernel "$1" -initrd zeros \
    -append 'console=com1 com1=115200 loglvl=all noreboot' || return
  expect "$1: gets as far as its first guest" \
    grep -q 'Could not construct domain 0' "$1.console"
  expect "$1: the hypervisor has no complaint" \
    lacks 'Xen (BUG|WARN) at|Xen call trace|FATAL' "$1.console"
  return 0
}

step_boot() {
  boot_xen xen && boot_xen probed &&
    expect_reports probed 'fault recovery' 'static call' 'RSB fill in ring 0'
}

step_check() {
  expect "the probe passes seses-check" only_reported_gaps common/xen.o
  check_image xen-syms 990
  check_running xen xen-syms
}
