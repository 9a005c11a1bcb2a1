# SPDX-License-Identifier: GPL-3.0-or-later
# What run.sh needs to know of Xen.
# shellcheck shell=sh disable=SC2034,SC2154 # run.sh shares its variables

package=xen
tree=$sources/$package/xen

configure() {
  system_make allnoconfig KCONFIG_ALLCONFIG="$here/xen.config" &&
    has_options "$here/xen.config"
}
