# SPDX-License-Identifier: GPL-3.0-or-later
include contrib/as/verify/local.mk

if BUILD_AS
bin_PROGRAMS += seses-as
dist_man_MANS += doc/seses-as.1
seses_as_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/contrib
seses_as_LDADD = libtext.a libcore.a $(ZYDIS_LIBS) $(ELF_LIBS)
seses_as_SOURCES = \
  contrib/as/run/assembler.c contrib/as/run/assembler.h \
  contrib/as/command.c contrib/as/command.h \
  contrib/as/complain.c contrib/as/complain.h \
  contrib/as/run/decode.c contrib/as/run/decode.h \
  contrib/as/files.c contrib/as/files.h \
  contrib/as/source/flatten.c contrib/as/source/flatten.h \
  contrib/as/harden.c contrib/as/harden.h \
  contrib/as/source/include.c contrib/as/source/include.h \
  contrib/as/main.c \
  contrib/as/options.c contrib/as/options.h \
  contrib/as/run/namesakes.c contrib/as/run/namesakes.h \
  contrib/as/run/object.c contrib/as/run/object.h \
  contrib/as/run/search.c contrib/as/run/search.h \
  contrib/as/source/source.c contrib/as/source/source.h \
  contrib/common/spawn.c contrib/common/spawn.h \
  contrib/common/words.c contrib/common/words.h \
  $(verify_sources)

# `gcc -B FOLDER' runs the `as' that it finds there.
noinst_DATA = libexec/as
CLEANFILES += libexec/as
libexec/as: | seses-as
	$(AM_V_GEN)$(MKDIR_P) libexec && ln -sf ../seses-as $@

install-exec-hook:
	$(MKDIR_P) "$(DESTDIR)$(pkglibexecdir)"
	ln -sfr "$(DESTDIR)$(bindir)/`echo seses-as | sed '$(transform)'`" \
	  "$(DESTDIR)$(pkglibexecdir)/as"
endif

uninstall-as-link:
	rm -f "$(DESTDIR)$(pkglibexecdir)/as"
.PHONY: uninstall-as-link
