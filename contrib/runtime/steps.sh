#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# Usage: steps.sh STEP
#
# One step of seses-runtime, which sets the variables below and runs this in
# its build folder.  The runtime grows in ./stage.  A step may be cut short
# anywhere and run again.  musl.sh and glibc.sh have what differs between the
# two: configure_libc, make_libc, HOST, SHARED and the kinds of LINKS.

set -eu

: "${home:?}" "${settings:?}" "${languages:?}" "${cflags:?}" "${jobs:?}" \
  "${downloads:?}" "${gcc_major:?}" "${libc_source?}" "${gcc_source?}" \
  "${libc:?}" "${prefix:?}"
build=$PWD
stage=$build/stage

# Nothing of the user's environment may leak into the runtime.
unset AR CC CFLAGS CONFIG_SITE CPATH CPLUS_INCLUDE_PATH CPP CPPFLAGS \
  CROSS_COMPILE CXX CXXCPP CXXFLAGS C_INCLUDE_PATH DESTDIR LDFLAGS \
  LD_LIBRARY_PATH LD_RUN_PATH LIBRARY_PATH LIBS MAKEFLAGS MAKELEVEL MFLAGS RANLIB
export LC_ALL=C

# The build runs what it has built, on a machine that may not be the one to be
# protected.
export SESES_ALLOW_STORE_BYPASS=1

FLAGS="$cflags -ffile-prefix-map=$build/="
# shellcheck source=glibc.sh
. "$home/support/$libc.sh"

quote() {
  printf "'%s' " "$(printf '%s' "$1" | sed "s/'/'\\\\''/g")"
}

# write_compiler NAME DRIVER FLAG...
# The script bin/NAME has a path that makefiles can use unquoted.
# A C library may use -ffreestanding, but runs in a process.  It is the driver
# that makes a program on the runtime disable store bypass, so that the
# program's own build can do without.
write_compiler() {
  script=$build/bin/$1
  driver=$home/$2
  shift 2
  mkdir -p "$build/bin"
  {
    printf '#!/bin/sh\nexec '
    for word in "$driver" --seses-gaps=error --seses-freestanding=off \
      --seses-store-bypass=allow "$@"; do
      quote "$word"
    done
    printf '%s' "$settings" | while IFS= read -r setting; do
      quote "--seses-$setting"
    done
    echo '"$@"'
  } >"$script"
  chmod +x "$script"
}

fetch() {
  mkdir -p "$downloads"
  flock "$downloads/$1.lock" \
    sh "$home/support/fetch-source.sh" "$1" "$downloads/$1"
}

get_libc() {
  [ -n "$libc_source" ] || fetch "$libc"
  ln -sfn "${libc_source:-$downloads/$libc}" libc-source
}

# Debian's package is the release's tarball and a pile of patches.  Only one of
# them concerns us: the fixes from the release branch, which the compiler has.
unpack_gcc() {
  mkdir gcc-source
  tar -xf "$1"/gcc-*.tar.?z -C gcc-source --strip-components=1 \
    --exclude='*/gcc/testsuite' --exclude='*/gcc/ada' --exclude='*/gcc/po' \
    --exclude='*/libgo' --exclude='*/libphobos'
  updates=$1/debian/patches/git-updates.diff
  [ ! -f "$updates" ] ||
    awk '/^(diff |--- (a\/|\/dev\/null))/ { wanted = 0; old = $0 }
         /^\+\+\+ b\/src\/(libgcc|libstdc\+\+-v3)\// { wanted = 1; print old }
         wanted' "$updates" | patch -d gcc-source -p2 --force --quiet
}

get_gcc() {
  rm -rf gcc-source
  if [ -n "$gcc_source" ]; then
    ln -s "$gcc_source" gcc-source
  else
    fetch "gcc-$gcc_major"
    unpack_gcc "$downloads/gcc-$gcc_major"
  fi
}

enter_afresh() {
  rm -rf "$1"
  mkdir -p "$1"
  cd "$1"
}

# An assembler that was killed leaves an empty object, newer than its source.
resume_make() {
  find . \( -name '*.o' -o -name '*.o[sS]' \) ! -name 'stamp.*' -size 0 -delete
  make -j"$jobs" "$@"
}

# glibc and many programs want the kernel's headers.
copy_kernel_headers() {
  for header in linux/types.h asm/types.h asm-generic/types.h; do
    path=$(echo "#include <$header>" | bin/bare-cc -E -x c - |
      sed -n "s|^# 1 \"\(.*/$header\)\".*|\1|p" | head -n 1)
    [ -z "$path" ] || cp -RL "$(dirname "$path")" "$stage/include"
  done
}

build_libc() {
  (cd libc && make_libc)
  copy_kernel_headers
  cp "$home/support/$libc.specs" "$stage/lib/runtime.specs"

  # A library must name the place where the runtime will be.
  printf '*seses_run_path:\n%%{shared:%s;:%%R}/lib\n\n' "$prefix" >final.specs
  write_compiler cc seses-gcc --seses-runtime="$stage" \
    -specs="$build/final.specs"
}

# libgcc is written to be built beside GCC, and takes from there the
# description of the target.  GCC installs that for plugins, so a copy can stand
# in for the build, once it is told what the C library has.
imitate_gcc_build() {
  rm -rf gcc
  cp -RL "$(bin/cc -print-file-name=plugin)/include" gcc
  chmod -R u+w gcc
  mkdir -p gcc/include
  printf '#undef HAVE_SYS_SDT_H\n#define TARGET_DL_ITERATE_PHDR 1\n' \
    >>gcc/auto-host.h
  cat >gcc/tconfig.h <<END
#define USED_FOR_TARGET
#include "auto-host.h"
#include "ansidecl.h"
END
  echo 'GCC_CFLAGS = -DIN_GCC' >gcc/libgcc.mvars
}

# configure_library NAME OPTION...
# As in a build of GCC, the C driver compiles C++ too: g++ would ask for the
# library that is yet to be made.
configure_library() {
  library=$1
  shift
  enter_afresh "target/$library"
  "../../gcc-source/$library/configure" CC="$build/bin/cc" \
    CXX="$build/bin/cc $([ $SHARED = no ] || echo -shared-libgcc)" \
    CFLAGS="$FLAGS" CXXFLAGS="$FLAGS" --build=x86_64-linux-gnu --host=$HOST \
    --target=$HOST --prefix="$stage" --disable-multilib \
    --enable-shared=$SHARED "$@"
}

configure_libgcc() {
  imitate_gcc_build
  configure_library libgcc --with-target-subdir=target --disable-gcov \
    --disable-cet libgcc_cv_dfp=no
  # Split stacks cannot be hardened, and configure has no switch for them.
  sed -i '/^tmake_file/s|[^ ]*/t-stack[^ ]*||g' Makefile
}

build_libgcc() {
  cd target/libgcc
  resume_make enable_shared=$SHARED LIBGCC2_DEBUG_CFLAGS=
  cp crt*.o libgcc.a "$stage/lib"
  if [ $SHARED = yes ]; then
    cp libgcc_eh.a libgcc_s.so libgcc_s.so.1 "$stage/lib"
  else
    # Then libgcc.a holds the unwinder, but GCC asks for this name too.
    printf '!<arch>\n' >"$stage/lib/libgcc_eh.a"
  fi
}

configure_libstdcxx() {
  configure_library libstdc++-v3 --disable-nls --disable-libstdcxx-pch \
    --disable-cet --with-gxx-include-dir="$stage/include/c++"
}

build_libstdcxx() {
  cd target/libstdc++-v3
  (cd include && resume_make)
  (cd libsupc++ && resume_make)
  (cd src && resume_make)
  make -C include install >/dev/null
  make -C libsupc++ install-data >/dev/null
  find libsupc++ src \( -name libsupc++.a -o -name libstdc++.a \
    -o -name libstdc++fs.a -o -name libstdc++exp.a -o -name 'libstdc++.so*' \) \
    -exec cp -P {} "$stage/lib" \;
}

# Whether the settings have a level, which seses-check can hold the code to.
has_guarantee() {
  echo 'void f (void) {}' | bin/cc -x c -c - -o probe.o
  ! "$home/seses-check" --format=csv probe.o 2>&1 | grep -q ',no-guarantee,'
}

check() {
  mkdir -p samples
  write_compiler c++ seses-g++ --seses-runtime="$stage"
  for link in $LINKS; do
    bin/cc -O2 -fPIE "$link" "$home/support/sample.c" -o "samples/c$link"
    [ "$languages" = c ] ||
      bin/c++ -O2 -fPIE "$link" "$home/support/sample.cc" -o "samples/c++$link"
  done
  for sample in samples/*; do
    "$sample" || { echo "$sample does not work" && return 1; }
  done
  if ! has_guarantee; then
    echo "It runs.  Its mode has no level, so there is nothing to check." \
      >verdict
    return
  fi
  "$home/seses-check" stage/lib samples >report || {
    cat report
    return 1
  }
  tail -n 1 report >verdict
}

"$1"
