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
