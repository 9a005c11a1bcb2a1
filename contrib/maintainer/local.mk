# SPDX-License-Identifier: GPL-3.0-or-later
# Checks that are not part of `make check'.

MAINTAINER_DIR = $(srcdir)/contrib/maintainer

EXTRA_DIST += \
  .clang-format \
  contrib/maintainer/check-compilers.sh \
  contrib/maintainer/check-packages.sh \
  contrib/maintainer/heads.awk \
  contrib/maintainer/lint.sh \
  contrib/maintainer/run-targets.sh

lint:
	@$(SHELL) $(MAINTAINER_DIR)/lint.sh $(ONLY)

COMPILERS = gcc-11 gcc-12 conda:14 conda:16

check-compilers:
	@ONLY='$(ONLY)' \
	  $(SHELL) $(MAINTAINER_DIR)/check-compilers.sh $(COMPILERS)

check-packages: deb
	@MAKEFLAGS= $(SHELL) $(MAINTAINER_DIR)/check-packages.sh '$(TARGET_GCC)' \
	  $(PACKAGE)_$(VERSION)_*.deb $(distdir).tar.gz

run_targets = MAKE='$(MAKE)' $(SHELL) $(MAINTAINER_DIR)/run-targets.sh

# For CI: a few minutes of the runs that take their inputs from Debian.
check-slices: all
	@$(run_targets) 'check-manual PAGES="tutorial libraries audit"' \
	  check-runtime-c 'check-boot BOOT_SYSTEMS=xen BOOT_MODE=slh' \
	  'check-conformance SUITES=csmith MODES="flow slh" SAMPLE=12' \
	  'check-projects PROJECTS=musl'

# distcheck includes `make check'.  The short runs come first, so that a failure
# shows early.
check-release: all
	@$(run_targets) lint check-packages distcheck check-proof check-manual \
	  check-projects check-runtime check-glibc check-boot check-defconfig \
	  check-conformance

AM_DISTCHECK_CONFIGURE_FLAGS = TARGET_GCC='$(TARGET_GCC)'

.PHONY: lint check-compilers check-packages check-slices check-release
