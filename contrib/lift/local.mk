# SPDX-License-Identifier: GPL-3.0-or-later
# Hardened copies of the system's start files, libgcc and the static part of its
# C library.  See doc/build-systems.md.

EXTRA_DIST += contrib/lift/harden-system.sh

if BUILD_AS
noinst_PROGRAMS += seses-lift
seses_lift_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/contrib
seses_lift_LDADD = libdriver.a libcore.a $(ZYDIS_LIBS) $(ELF_LIBS)
seses_lift_SOURCES = \
  contrib/lift/frames.c contrib/lift/frames.h \
  contrib/lift/main.c \
  contrib/lift/object.c contrib/lift/object.h \
  contrib/lift/references.c contrib/lift/references.h

SYSTEM_OBJECTS = support/system/log
support/system/log: contrib/lift/harden-system.sh seses-lift seses-as
	$(AM_V_GEN)$(SHELL) $< '$(TARGET_GCC)' $(@D)
endif

all-local: $(SYSTEM_OBJECTS)
