# SPDX-License-Identifier: GPL-3.0-or-later
# The drivers are installed beside the plugin, with links in bindir, so each
# GCC has its own.  See doc/build-systems.md.

noinst_LIBRARIES += libdriver.a
DRIVER_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/contrib -DGCC_MAJOR=$(GCC_MAJOR) \
  -DGCC_MACHINE='"$(GCC_MACHINE)"' \
  -DHAS_FIXED_ASSEMBLER=`'$(TARGET_GCC)' -v 2>&1 | grep -c -e --with-as=`
libdriver_a_CPPFLAGS = $(DRIVER_CPPFLAGS)
libdriver_a_SOURCES = \
  contrib/common/spawn.c contrib/common/spawn.h \
  contrib/common/words.c contrib/common/words.h \
  contrib/driver/ccache.c contrib/driver/ccache.h \
  contrib/driver/command.c contrib/driver/command.h \
  contrib/driver/process.c contrib/driver/process.h \
  contrib/driver/response.c contrib/driver/response.h \
  contrib/driver/runtime.c contrib/driver/runtime.h \
  contrib/driver/spelling.c contrib/driver/spelling.h \
  contrib/driver/stray.c contrib/driver/stray.h \
  contrib/driver/support.c contrib/driver/support.h

noinst_PROGRAMS += seses-gcc seses-g++
seses_gcc_SOURCES = contrib/driver/main.c
seses_gcc_CPPFLAGS = $(DRIVER_CPPFLAGS) -DIS_CXX=0 -DCOMPILER='"$(TARGET_GCC)"'
seses_gcc_LDADD = libdriver.a libcore.a
seses_g___SOURCES = contrib/driver/main.c
seses_g___CPPFLAGS = $(DRIVER_CPPFLAGS) -DIS_CXX=1 -DCOMPILER='"$(TARGET_GXX)"'
seses_g___LDADD = libdriver.a libcore.a
dist_man_MANS += doc/seses-gcc.1

# CMake takes `seses-' for the prefix of a toolchain, and cannot archive LTO
# objects unless it finds these.
ARCHIVERS = seses-gcc-ar seses-gcc-nm seses-gcc-ranlib
$(ARCHIVERS):
	$(AM_V_GEN)$(LN_S) -f "`echo '$(TARGET_GCC)' \
	  | sed 's|g\{0,1\}cc\([^/]*\)$$|$(@:seses-%=%)\1|'`" $@

all-local: $(ARCHIVERS)
CLEANFILES += $(ARCHIVERS)
