# SPDX-License-Identifier: GPL-3.0-or-later
# The manual's commands, run from an installation outside the source.

PAGES = tutorial libraries audit servers
MANUAL_DOWNLOADS = manual-sources

check-manual: all
	@prefix=$$(mktemp -d) && trap 'rm -rf "$$prefix"' EXIT && \
	  $(MAKE) -s install prefix="$$prefix" SHORT_NAMES=no LDCONFIG=: > /dev/null && \
	  PATH="$$prefix/bin:$$PATH" $(SHELL) $(srcdir)/testsuite/manual/run.sh \
	  '$(MANUAL_DOWNLOADS)' $(PAGES)

distclean-local: distclean-manual
distclean-manual:
	rm -rf manual-sources
.PHONY: check-manual distclean-manual
