# SPDX-License-Identifier: GPL-3.0-or-later
# shellcheck shell=sh disable=SC2034,SC2154 # run.sh shares its variables
# What run.sh needs to know of Xen.

package=xen
tree=$sources/$package/xen

configure() {
  system_make allnoconfig KCONFIG_ALLCONFIG="$here/xen.config" &&
    has_options "$here/xen.config"
}
