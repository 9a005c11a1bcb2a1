# SPDX-License-Identifier: GPL-3.0-or-later
# The libraries end up inside seses.so, where their names must not meet GCC's.
LIBRARY_CFLAGS = $(AM_CFLAGS) -fPIC -fvisibility=hidden

noinst_LIBRARIES += libcore.a
libcore_a_CFLAGS = $(LIBRARY_CFLAGS)
libcore_a_SOURCES = \
  plugin/core/choice.c plugin/core/choice.h \
  plugin/core/facts.c plugin/core/facts.h \
  plugin/core/level.c plugin/core/level.h \
  plugin/core/mode.c plugin/core/mode.h \
  plugin/core/options.c plugin/core/options.h \
  plugin/core/output/gap.c plugin/core/output/gap.h \
  plugin/core/output/poison_spelling.c plugin/core/output/poison_spelling.h \
  plugin/core/output/record.c plugin/core/output/record.h \
  plugin/core/output/report.c plugin/core/output/report.h \
  plugin/core/output/spelling.c plugin/core/output/spelling.h \
  plugin/core/place/common/constants.c plugin/core/place/common/constants.h \
  plugin/core/place/common/cost.h \
  plugin/core/place/common/foreign_stack.c \
  plugin/core/place/common/foreign_stack.h \
  plugin/core/place/common/frame_pointer.c \
  plugin/core/place/common/frame_pointer.h \
  plugin/core/place/common/worklist.h \
  plugin/core/place/common/frequency.c \
  plugin/core/place/common/placement.c plugin/core/place/common/placement.h \
  plugin/core/place/common/placer.h \
  plugin/core/place/common/points.c plugin/core/place/common/points.h \
  plugin/core/place/common/poison_facts.h \
  plugin/core/place/common/poison_points.c \
  plugin/core/place/common/poison_points.h \
  plugin/core/place/common/prices.c plugin/core/place/common/prices.h \
  plugin/core/place/common/spread.c plugin/core/place/common/spread.h \
  plugin/core/place/common/stubs.c plugin/core/place/common/stubs.h \
  plugin/core/place/fences/bare_returns.c \
  plugin/core/place/fences/bare_returns.h \
  plugin/core/place/fences/cfi.c \
  plugin/core/place/fences/cut.c plugin/core/place/fences/cut.h \
  plugin/core/place/fences/dataflow.c \
  plugin/core/place/fences/fences.h \
  plugin/core/place/fences/full.c \
  plugin/core/place/fences/fused.c \
  plugin/core/place/fences/rsb_guard.c plugin/core/place/fences/rsb_guard.h \
  plugin/core/place/fences/straight_line.c \
  plugin/core/place/needs.c plugin/core/place/needs.h \
  plugin/core/place/place.c plugin/core/place/place.h \
  plugin/core/place/poison/masks.c plugin/core/place/poison/masks.h \
  plugin/core/place/poison/min_cut.c plugin/core/place/poison/min_cut.h \
  plugin/core/place/poison/poison.c plugin/core/place/poison/poison.h \
  plugin/support/buffer.c plugin/support/buffer.h \
  plugin/support/memory.c plugin/support/memory.h \
  plugin/support/names.c plugin/support/names.h \
  plugin/support/slice.c plugin/support/slice.h

CORE_TESTS = testsuite/unit/options testsuite/unit/placement-cost \
  testsuite/unit/placement-property testsuite/unit/poison-property \
  testsuite/unit/rsb-guard
check_PROGRAMS += $(CORE_TESTS)
UNIT_TESTS += $(CORE_TESTS)
testsuite_unit_options_LDADD = libcore.a
testsuite_unit_placement_cost_LDADD = libcore.a
testsuite_unit_placement_property_LDADD = libcore.a
testsuite_unit_poison_property_LDADD = libcore.a
testsuite_unit_rsb_guard_LDADD = libcore.a
dist_man_MANS += doc/seses.7
