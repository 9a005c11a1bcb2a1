# SPDX-License-Identifier: GPL-3.0-or-later
# Outside test suites, with and without the plugin.  See doc/testing.md.

check-conformance: seses.so seses-check$(EXEEXT)
	@TARGET_GCC='$(TARGET_GCC)' SUITES='$(SUITES)' MODES='$(MODES)' \
	  ONLY='$(ONLY)' SAMPLE='$(SAMPLE)' JOBS='$(JOBS)' \
	  MINUTES='$(MINUTES)' GCC_SOURCE='$(GCC_SOURCE)' \
	  tclsh $(srcdir)/testsuite/conformance/main.tcl

clean-local: clean-conformance
clean-conformance:
	rm -rf conformance-results
.PHONY: check-conformance clean-conformance
