# SPDX-License-Identifier: GPL-3.0-or-later
# Xen and Linux, built unmodified and booted.  See testsuite/README.md.

BOOT_SYSTEMS = xen linux linux-kvm
BOOT_STEPS = build probe boot check
BOOT_MODE = flow
BOOT_DOWNLOADS = boot-results/sources
BOOT_RESULTS = boot-results

check-boot: all
	@JOBS='$(JOBS)' MODE='$(BOOT_MODE)' STEPS='$(BOOT_STEPS)' \
	  $(SHELL) $(srcdir)/testsuite/boot/run.sh '$(abs_builddir)' \
	  '$(BOOT_DOWNLOADS)' '$(BOOT_RESULTS)' $(BOOT_SYSTEMS)

clean-local: clean-boot
clean-boot:
	rm -rf boot-results
.PHONY: check-boot clean-boot
