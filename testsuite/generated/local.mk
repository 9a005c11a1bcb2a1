# SPDX-License-Identifier: GPL-3.0-or-later
# Random control flow, with and without the plugin.  See testsuite/README.md.

check-generated: seses.so seses-check$(EXEEXT)
	@modes='$(MODES)' count='$(COUNT)' seed='$(SEED)' jobs='$(JOBS)'; \
	  tclsh $(srcdir)/testsuite/generated/main.tcl '$(TARGET_GCC)' \
	  "$${modes:-flow lvi slh slh-strong}" "$${count:-20000}" "$${seed:-1}" \
	  "$${jobs:-$$(nproc)}"

clean-local: clean-generated
clean-generated:
	rm -rf generated-results
.PHONY: check-generated clean-generated
