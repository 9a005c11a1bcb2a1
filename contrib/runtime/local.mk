# SPDX-License-Identifier: GPL-3.0-or-later
# seses-runtime lives beside the driver.  See doc/runtime.md.

RUNTIME_FILES = compiled-memcmp.h fetch-source.sh glibc.sh glibc.specs musl.sh \
  musl.specs sample.c sample.cc steps.sh x87-division.h
EXTRA_DIST += contrib/runtime/seses-runtime.sh \
  $(RUNTIME_FILES:%=contrib/runtime/%)

# It checks what it builds, and seses-check implies seses-as.
if BUILD_CHECK
RUNTIME_COMMAND = seses-runtime
RUNTIME_SUPPORT = $(RUNTIME_FILES:%=support/%)
dist_man_MANS += doc/seses-runtime.1
endif

# The driver gives these to every runtime of musl, whichever release built it.
FORTIFY_FILES = fortify.specs $(addprefix seses-fortify/,checks.h poll.h \
  stdio.h stdlib.h string.h strings.h sys/select.h sys/socket.h unistd.h wchar.h)
EXTRA_DIST += $(FORTIFY_FILES:%=contrib/runtime/%)
all-local: $(FORTIFY_FILES:%=support/%)

seses-runtime: contrib/runtime/seses-runtime.sh
	$(AM_V_GEN)$(INSTALL_SCRIPT) $< $@

# The other scripts are read by steps.sh, and are no programs.
RUNTIME_EXECUTABLES = support/fetch-source.sh support/steps.sh
support/%: contrib/runtime/%
	$(AM_V_at)$(MKDIR_P) $(@D) \
	  && $(if $(filter $(RUNTIME_EXECUTABLES),$@),$(INSTALL_SCRIPT),$(INSTALL_DATA)) $< $@

all-local: $(RUNTIME_COMMAND) $(RUNTIME_SUPPORT)
CLEANFILES += seses-runtime
