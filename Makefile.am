# SPDX-License-Identifier: GPL-3.0-or-later
# One Makefile builds everything; each folder adds its part in a local.mk.

AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/plugin
AM_CFLAGS = -std=c11 $(WARNINGS) -Wstrict-prototypes -Wmissing-prototypes

bin_PROGRAMS =
check_PROGRAMS =
noinst_LIBRARIES =
include_HEADERS =
dist_man_MANS =
EXTRA_DIST = bootstrap
CLEANFILES =

# Programs that print "N passed, N failed" last; `make check' runs them.
UNIT_TESTS =

include plugin/core/local.mk
include plugin/text/local.mk
include plugin/gcc/local.mk
include contrib/check/local.mk
include contrib/as/local.mk
include contrib/cpu/local.mk
include contrib/debian/local.mk
include contrib/driver/local.mk
include contrib/examples/local.mk
include contrib/install/local.mk
include contrib/install/support.mk
include contrib/lift/local.mk
include contrib/link/local.mk
include contrib/maintainer/local.mk
include contrib/proof/local.mk
include contrib/runtime/local.mk
include bench/local.mk
include bench/rsb/local.mk
include testsuite/local.mk
include testsuite/boot/local.mk
include testsuite/conformance/local.mk
include testsuite/generated/local.mk
include testsuite/manual/local.mk
include testsuite/projects/local.mk
include testsuite/runtime/local.mk

# What the tests build in the poison modes must run on any machine.
export SESES_ALLOW_STORE_BYPASS = 1

# Keeps the count of tests the last line of `make check'.
AM_MAKEFLAGS = --no-print-directory

# These folders are distributed whole, less what a build in the tree left there.
dist-hook:
	cd $(srcdir) && find doc testsuite -name .deps -prune -o -type f \
	  ! -name '*.o' ! -name .dirstamp ! -name '*~' \
	  $(patsubst %,! -path %,$(check_PROGRAMS)) -print0 \
	| xargs -0 cp -pf --parents -t '$(abspath $(distdir))'
