# SPDX-License-Identifier: GPL-3.0-or-later
# The build folders of the long runs, which last from one run to the next.
# shellcheck shell=sh

# enter_results BUILD-TREE FOLDER
# An outside project's make does not know that its objects depend on seses.  So
# FOLDER is emptied unless the tools that filled it were those of BUILD-TREE.
enter_results() {
  digest=$(cd "$1" && sha256sum seses.so seses-as seses-gcc support/seses-ld) ||
    return
  [ "$(cat "$2/tools.sha256" 2>/dev/null)" = "$digest" ] || rm -rf "$2"
  mkdir -p "$2" && cd "$2" && echo "$digest" >tools.sha256
}
