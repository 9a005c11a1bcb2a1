# SPDX-License-Identifier: GPL-3.0-or-later
# The part of steps.sh that builds glibc, as shared and static libraries.  All
# that differs from the distribution's build is in the file configparms.

# shellcheck shell=sh disable=SC2034,SC2154 # steps.sh has the other half

HOST=x86_64-linux-gnu
SHARED=yes
LINKS="-pie -no-pie -static -static-pie"

# Code comes from the runtime, and data such as locales from the system.  So
# does a library that the runtime lacks.  The system's ld.so.cache would lead to
# the system's libc, so the loader looks for one in a folder of its own.
print_places() {
  others=$(printf '%s\n' /lib/$HOST /usr/lib/$HOST /lib64 /usr/lib64 /lib /usr/lib)
  cat <<END
slibdir = $prefix/lib
rtlddir = $prefix/lib
libdir = $prefix/lib
includedir = $prefix/include
sysconfdir = $prefix/etc
localtime-file = /etc/localtime
complocaledir = /usr/lib/locale
vardbdir = /var/lib/misc
user-defined-trusted-dirs = $(echo "$others" | xargs)
LDFLAGS.so = -Wl,-rpath,$prefix/lib
END
}

# The memmove for SSSE3 computes jumps into blocks of a fixed size, which leave
# no room for a guard.  The one for SSE2 serves in its place.
print_routines() {
  printf 'elide-routines.%s += memmove-ssse3\n' o os
  for name in memcpy memmove mempcpy memcpy_chk memmove_chk mempcpy_chk; do
    echo "CPPFLAGS-config += -D__${name}_ssse3=__${name}_sse2_unaligned"
  done
  echo "CPPFLAGS-e_powl.S = -include $build/x87-division.h"
}

# In the poison modes a compiled memcmp takes the place of those for AVX.
print_comparisons() {
  case $settings in *mode=slh*) ;; *) return ;; esac
  for name in memcmp-avx2-movbe memcmp-avx2-movbe-rtm memcmp-evex-movbe \
    memcmpeq-avx2 memcmpeq-avx2-rtm memcmpeq-evex; do
    printf "elide-routines.%s += $name\n" o os
    echo "CPPFLAGS-config += -D__$(echo "$name" | tr - _)=__memcmp_compiled"
  done
  echo "CPPFLAGS-memcmp.c = -include $build/compiled-memcmp.h"
}

# A program that knows nothing of seses can run on this library, so that
# disables store bypass itself.  version.os is only in libc.so.
print_store_bypass() {
  case $settings in
    *store-bypass=*) ;;
    *) echo 'CFLAGS-version.os = --seses-store-bypass=disable' ;;
  esac
}

configure_libc() {
  write_compiler bare-cc seses-gcc
  write_compiler bare-c++ seses-g++
  cp "$home/support/x87-division.h" "$home/support/compiled-memcmp.h" .
  enter_afresh libc
  for part in places routines comparisons store_bypass; do
    "print_$part"
  done >configparms
  ../libc-source/configure CC="$build/bin/bare-cc" CXX="$build/bin/bare-c++" \
    CFLAGS="$FLAGS" MAKEINFO=: --prefix=/usr --enable-multi-arch \
    --enable-stack-protector=strong --disable-werror --disable-crypt \
    --disable-build-nscd --disable-timezone-tools --without-gd \
    --without-selinux
}

make_libc() {
  resume_make
  rm -rf ../installed
  make -j"$jobs" install install_root="$build/installed" >/dev/null
  cp -RP "../installed$prefix/lib" "../installed$prefix/include" "$stage"

  # The linker would put the sysroot ahead of the paths in these scripts.
  sed -i "s|$prefix/lib/||g" "$stage/lib/libc.so" "$stage/lib/libm.so" \
    "$stage/lib/libm.a"
}
