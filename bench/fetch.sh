#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# Usage: fetch.sh boringssl|sqlite|zstd|yaml-cpp DIRECTORY
#
# Create DIRECTORY from the distribution's source package, unless it exists.

set -eu

project=$1
destination=$2
fetch_source=$(dirname "$0")/../contrib/runtime/fetch-source.sh

[ ! -d "$destination" ] || exit 0

case $project in
  boringssl)
    sh "$fetch_source" android-platform-external-boringssl "$destination"
    ;;
  zstd)
    sh "$fetch_source" libzstd "$destination"
    ;;
  yaml-cpp)
    sh "$fetch_source" yaml-cpp "$destination"
    ;;
  sqlite)
    tree=$destination.tree
    trap 'rm -rf "$tree"' EXIT
    sh "$fetch_source" sqlite3 "$tree"
    (cd "$tree" && ./configure --disable-tcl && make sqlite3.c)
    mkdir "$tree/amalgamation"
    mv "$tree/sqlite3.c" "$tree/sqlite3.h" "$tree/amalgamation"
    mv "$tree/amalgamation" "$destination"
    ;;
  *)
    echo "fetch.sh: unknown project '$project'" >&2
    exit 2
    ;;
esac
