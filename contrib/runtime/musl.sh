# SPDX-License-Identifier: GPL-3.0-or-later
# The part of steps.sh that builds musl, as a static library.

# shellcheck shell=sh disable=SC2034,SC2154 # steps.sh has the other half

HOST=x86_64-linux-musl
SHARED=no
LINKS="-static -static-pie"

# -fPIE serves both kinds of static program.
FLAGS="$FLAGS -fPIE"

configure_libc() {
  write_compiler bare-cc seses-gcc
  enter_afresh libc
  ../libc-source/configure CC="$build/bin/bare-cc" CFLAGS="$FLAGS" \
    --prefix="$stage" --disable-shared --disable-wrapper
  # longjmp jumps through memory.  It lands as if setjmp had returned, where
  # the ABI leaves %r11 free.
  echo 'obj/src/setjmp/%: CFLAGS_ALL += --seses-scratch=r11' >>config.mak
}

make_libc() {
  resume_make
  make install >/dev/null
}
