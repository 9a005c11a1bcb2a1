# SPDX-License-Identifier: GPL-3.0-or-later
# seses-ld, which hardens the PLT of each link.  See doc/build-systems.md.

noinst_PROGRAMS += support/seses-ld
support_seses_ld_CPPFLAGS = $(DRIVER_CPPFLAGS) -DCOMPILER='"$(TARGET_GCC)"'
support_seses_ld_LDADD = libdriver.a libcore.a
support_seses_ld_SOURCES = \
  contrib/link/command.c contrib/link/command.h \
  contrib/link/main.c \
  contrib/link/output.c contrib/link/output.h \
  contrib/link/plt.c contrib/link/plt.h \
  contrib/link/stubs.c contrib/link/stubs.h \
  contrib/link/system.c contrib/link/system.h

# lld takes this for an option unless its name ends as that of GCC's does.
noinst_PROGRAMS += support/seses-lto-wrapper
support_seses_lto_wrapper_CPPFLAGS = $(DRIVER_CPPFLAGS)
support_seses_lto_wrapper_LDADD = libdriver.a libcore.a
support_seses_lto_wrapper_SOURCES = contrib/link/lto-wrapper.c \
  contrib/link/lto-wrapper.h

EXTRA_DIST += contrib/link/link.specs
all-local: support/link.specs
support/link.specs: contrib/link/link.specs
	$(AM_V_at)$(MKDIR_P) support && $(INSTALL_DATA) $< $@
