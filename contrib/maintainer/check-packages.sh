#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# Install seses from the .deb, the tarball and a clone in turn; with each,
# harden and check a program outside the checkout; then remove it.
#
# Usage, as root: check-packages.sh GCC DEB TARBALL

set -eu
gcc=$1
deb=$(realpath "$2")
tarball=$(realpath "$3")
source_dir=$(cd "$(dirname "$0")/../.." && pwd)

fail() {
  echo "check-packages: $1" >&2
  exit 1
}

is_installed() {
  command -v seses-check >/dev/null ||
    "$gcc" -fplugin=seses -E - </dev/null >/dev/null 2>&1 ||
    "$gcc" -fplugin=seses.so -E - </dev/null >/dev/null 2>&1
}

# Run a command, and show its output only if it fails.
quietly() {
  "$@" >"$work/log" 2>&1 || {
    cat "$work/log"
    fail "failed: $*"
  }
}

harden_a_program() (
  cp -R "$source_dir/contrib/examples" "$work/examples"
  cd "$work/examples"
  for name in seses seses.so; do
    quietly "$gcc" -O2 -fplugin=$name -c demo/demo.c
    quietly seses-check --level=full demo.o
  done
  quietly seses-gcc --seses-mode=flow -O2 make/main.c make/sum.S -o driven
  quietly ./driven
  quietly seses-check --allow="$(pkg-config --variable=allowlist seses)" driven
  quietly seses-g++ -c cmake/main.cc
  quietly seses-runtime --version
  quietly make -C make CC="$gcc" check
  quietly make -C freestanding CC="$gcc" check
  quietly env CC="$gcc" CXX="$(echo "$gcc" | sed 's/\(.*\)gcc/\1g++/')" \
    cmake -S cmake -B cmake/build
  quietly cmake --build cmake/build
  rm -rf "$work/examples"
)

# Test what has just been installed from $1, and remove it by $uninstall.
try_and_remove() {
  harden_a_program
  quietly sh "$source_dir/testsuite/manual/run.sh" "$work/sources" tutorial
  quietly eval "$uninstall"
  uninstall=:
  hash -r
  ! is_installed || fail "$1 left something behind"
  echo "$1: installs, runs the tutorial and the examples, uninstalls"
}

install_from_source() {
  cd "$1"
  quietly ./configure TARGET_GCC="$gcc"
  quietly make -j"$(nproc)"
  uninstall="make -C '$1' uninstall"
  quietly make install
  cd "$work"
}

[ "$(id -u)" -eq 0 ] || fail "run as root: this installs in /usr and /usr/local"
! is_installed || fail "uninstall seses first: this would replace it"

work=$(mktemp -d)
uninstall=:
trap 'eval "$uninstall" >/dev/null; rm -rf "$work"' EXIT
trap 'exit 1' HUP INT TERM
cd "$work"

quietly lintian --fail-on error "$deb"
uninstall="dpkg --purge seses"
quietly dpkg --install "$deb"
try_and_remove "the .deb"

mkdir tarball
tar -xzf "$tarball" -C tarball --strip-components=1
install_from_source "$work/tarball"
try_and_remove "the tarball"

quietly git clone "file://$source_dir" clone
quietly autoreconf -i clone
install_from_source "$work/clone"
try_and_remove "a clone"
