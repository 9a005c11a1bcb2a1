#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# Usage: fetch-source.sh PACKAGE[=VERSION] DIRECTORY
#
# Create DIRECTORY from a source package of Debian or Ubuntu, with the
# distribution's patches applied, unless it exists.  apt works on private
# lists, so this needs no root and changes no setting.  With no VERSION it takes
# the newest that can be downloaded: a mirror may list one that it lacks.

set -eu

if [ $# -ne 2 ]; then
  echo "Usage: fetch-source.sh PACKAGE[=VERSION] DIRECTORY" >&2
  exit 2
fi
package=$1
destination=$(realpath -m -- "$2")
work=$destination.partial

# private_apt get|cache ARGUMENT...
private_apt() {
  tool=apt-$1
  shift
  "$tool" -q -o Dir::Etc::SourceList=/dev/null \
    -o Dir::Etc::SourceParts="$work/parts" \
    -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work/cache" "$@"
}

# Turn each binary repository of the system into a source repository.
derive_source_lists() {
  mkdir -p parts lists/partial cache/archives/partial
  for list in /etc/apt/sources.list /etc/apt/sources.list.d/*.list \
    /etc/apt/sources.list.d/*.sources; do
    if [ -r "$list" ]; then
      sed -e '/^deb-src/d' -e 's/^deb[[:space:]]/deb-src /' \
        -e 's/^Types:.*/Types: deb-src/' "$list" >"parts/${list##*/}"
    fi
  done
}

listed_versions() {
  private_apt cache madison "$package" |
    awk -F ' *[|] *' '$3 ~ /Sources$/ { print $2 }' | sort -r -u -V
}

download() {
  private_apt get source --download-only "$package" && return
  case $package in *=*) return 1 ;; esac
  for version in $(listed_versions); do
    echo "fetch-source.sh: trying $package $version" >&2
    rm -f ./*.dsc
    private_apt get source --download-only "$package=$version" && return
  done
  return 1
}

[ ! -d "$destination" ] || exit 0
rm -rf "$work"
mkdir -p "$work"
trap 'rm -rf "$work"' EXIT
trap 'exit 1' HUP INT TERM
cd "$work"

derive_source_lists
# A third party's repository may have no sources; only the package matters.
private_apt get update || true
download
dpkg-source --extract ./*.dsc tree
mv tree "$destination"
