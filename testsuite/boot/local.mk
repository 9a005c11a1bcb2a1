# SPDX-License-Identifier: GPL-3.0-or-later
# Xen and Linux, built unmodified and booted.  See testsuite/README.md.

BOOT_SYSTEMS = xen linux linux-kvm linux-6.12
BOOT_STEPS = build probe boot check
BOOT_MODE = flow slh
BOOT_DOWNLOADS = boot-results/sources
BOOT_RESULTS = boot-results

check-boot: all
	@JOBS='$(JOBS)' MODES='$(BOOT_MODE)' STEPS='$(BOOT_STEPS)' \
	  $(SHELL) $(srcdir)/testsuite/boot/run.sh '$(abs_builddir)' \
	  '$(BOOT_DOWNLOADS)' '$(BOOT_RESULTS)' $(BOOT_SYSTEMS)

# A kernel of the size that people run, and what it costs against a plain one.
DEFCONFIG_MODES = plain flow slh
check-defconfig:
	@$(MAKE) check-boot BOOT_SYSTEMS=linux-defconfig BOOT_MODE='$(DEFCONFIG_MODES)'

clean-local: clean-boot
clean-boot:
	rm -rf boot-results
.PHONY: check-boot check-defconfig clean-boot
