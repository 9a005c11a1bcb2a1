# SPDX-License-Identifier: GPL-3.0-or-later
noinst_LIBRARIES += libadapter.a
libadapter_a_CPPFLAGS = $(AM_CPPFLAGS) -isystem $(GCC_PLUGIN_DIR)/include \
  $(PLUGIN_CPPFLAGS)
libadapter_a_CXXFLAGS = $(WARNINGS) -fPIC -fno-rtti -fno-exceptions \
  -fno-threadsafe-statics -fvisibility-inlines-hidden
libadapter_a_CFLAGS = $(LIBRARY_CFLAGS)
libadapter_a_SOURCES = \
  plugin/gcc/attributes.cc plugin/gcc/attributes.h \
  plugin/gcc/clang.c \
  plugin/gcc/compat.h \
  plugin/gcc/gaps/assembler.cc plugin/gcc/gaps/assembler.h \
  plugin/gcc/gaps/assembly_file.cc plugin/gcc/gaps/assembly_file.h \
  plugin/gcc/gaps/diagnostic.cc plugin/gcc/gaps/diagnostic.h \
  plugin/gcc/gaps/locate.cc plugin/gcc/gaps/locate.h \
  plugin/gcc/gaps/trampolines.cc plugin/gcc/gaps/trampolines.h \
  plugin/gcc/harden/emit.cc plugin/gcc/harden/emit.h \
  plugin/gcc/harden/pass.cc plugin/gcc/harden/pass.h \
  plugin/gcc/inlining.cc plugin/gcc/inlining.h \
  plugin/gcc/kernel.cc plugin/gcc/kernel.h \
  plugin/gcc/link/inline_copies.h \
  plugin/gcc/link/inline_needs.cc \
  plugin/gcc/link/own_copies.cc \
  plugin/gcc/lto.cc plugin/gcc/lto.h \
  plugin/gcc/options.cc plugin/gcc/options.h \
  plugin/gcc/output/filter.c plugin/gcc/output/filter.h \
  plugin/gcc/output/hints.c plugin/gcc/output/hints.h \
  plugin/gcc/output/hooks.cc plugin/gcc/output/hooks.h \
  plugin/gcc/output/line.c plugin/gcc/output/line.h \
  plugin/gcc/output/plans.cc plugin/gcc/output/plans.h \
  plugin/gcc/output/report.cc plugin/gcc/output/report.h \
  plugin/gcc/output/store_bypass.cc plugin/gcc/output/store_bypass.h \
  plugin/gcc/output/stream.cc plugin/gcc/output/stream.h \
  plugin/gcc/output/toplevel_asm.cc plugin/gcc/output/toplevel_asm.h \
  plugin/gcc/output/trailer.cc plugin/gcc/output/trailer.h \
  plugin/gcc/plugin.cc \
  plugin/gcc/poison/emit.cc plugin/gcc/poison/emit.h \
  plugin/gcc/poison/facts.cc plugin/gcc/poison/facts.h \
  plugin/gcc/poison/handover.cc plugin/gcc/poison/handover.h \
  plugin/gcc/poison/liveness.cc plugin/gcc/poison/liveness.h \
  plugin/gcc/poison/reserve.cc plugin/gcc/poison/reserve.h \
  plugin/gcc/poison/switches.cc plugin/gcc/poison/switches.h \
  plugin/gcc/poison/tables.cc plugin/gcc/poison/tables.h \
  plugin/gcc/poison/targets.cc plugin/gcc/poison/targets.h \
  plugin/gcc/rsb/attributes.cc plugin/gcc/rsb/attributes.h \
  plugin/gcc/rsb/rsb.cc plugin/gcc/rsb/rsb.h \
  plugin/gcc/rsb/sequence.cc plugin/gcc/rsb/sequence.h \
  plugin/gcc/rtl/asm_text.cc plugin/gcc/rtl/asm_text.h \
  plugin/gcc/rtl/callees.cc plugin/gcc/rtl/callees.h \
  plugin/gcc/rtl/calls.cc plugin/gcc/rtl/calls.h \
  plugin/gcc/rtl/division.cc \
  plugin/gcc/rtl/dump.cc plugin/gcc/rtl/dump.h \
  plugin/gcc/rtl/facts.cc plugin/gcc/rtl/facts.h \
  plugin/gcc/rtl/hints.cc plugin/gcc/rtl/hints.h \
  plugin/gcc/rtl/insert.cc plugin/gcc/rtl/insert.h \
  plugin/gcc/rtl/jumps.cc \
  plugin/gcc/rtl/listing.cc plugin/gcc/rtl/listing.h \
  plugin/gcc/rtl/local.cc plugin/gcc/rtl/local.h \
  plugin/gcc/rtl/pass.h \
  plugin/gcc/rtl/tls.cc \
  plugin/gcc/settings.cc plugin/gcc/settings.h \
  plugin/gcc/tune/compares.cc \
  plugin/gcc/tune/conditions.cc plugin/gcc/tune/conditions.h \
  plugin/gcc/tune/demand.cc plugin/gcc/tune/demand.h \
  plugin/gcc/tune/if_conversion.cc \
  plugin/gcc/tune/inlining.cc \
  plugin/gcc/tune/loops.cc \
  plugin/gcc/tune/registers.cc \
  plugin/gcc/tune/selects.cc plugin/gcc/tune/selects.h \
  plugin/gcc/tune/tune.cc plugin/gcc/tune/tune.h \
  plugin/gcc/tune/warnings.cc plugin/gcc/tune/warnings.h \
  plugin/gcc/tune/widen.cc \
  plugin/gcc/version.cc plugin/gcc/version.h \
  plugin/gcc/weak_calls.cc plugin/gcc/weak_calls.h

# The start-up code that disables store bypass, as a C string without its comments.
STORE_BYPASS_TEXT = plugin/gcc/output/store_bypass.inc
$(STORE_BYPASS_TEXT): plugin/gcc/output/store_bypass.s
	$(AM_V_GEN)$(MKDIR_P) $(@D) && sed -e 's/[[:space:]]*#.*//' -e '/^$$/d' \
	  -e 's/["\\]/\\&/g' -e 's/.*/"&\\n"/' $< > $@
$(addprefix plugin/gcc/output/,libadapter_a-store_bypass.o): $(STORE_BYPASS_TEXT)
EXTRA_DIST += plugin/gcc/output/store_bypass.s
CLEANFILES += $(STORE_BYPASS_TEXT)

# Another GCC lacks some of the symbols that the adapter uses.  Weak references
# let the plugin load there all the same, and say what is wrong.
OBJCOPY = objcopy
libadapter-weak.a: libadapter.a
	$(AM_V_GEN)$(OBJCOPY) --weaken libadapter.a $@
CLEANFILES += libadapter-weak.a

noinst_PROGRAMS = seses.so
seses_so_SOURCES =
seses_so_DEPENDENCIES = libadapter-weak.a libtext.a libcore.a \
  plugin/gcc/exports.map
seses_so_LINK = $(CXX) $(CXXFLAGS) $(LDFLAGS) -shared -o $@ \
  -Wl,-soname,seses.so,--version-script=$(srcdir)/plugin/gcc/exports.map \
  -Wl,--whole-archive libadapter-weak.a libtext.a libcore.a \
  -Wl,--no-whole-archive,--no-as-needed
EXTRA_DIST += plugin/gcc/exports.map

# The filter is plain C, and is tested without GCC.
check_PROGRAMS += testsuite/unit/filter
UNIT_TESTS += testsuite/unit/filter
testsuite_unit_filter_LDADD = libadapter.a libtext.a libcore.a

FUZZ_FILTER_SECONDS = 600
fuzz-filter: testsuite/unit/filter$(EXEEXT)
	$(SHELL) $(srcdir)/testsuite/fuzz/filter.sh $(srcdir) ./$< \
	  test-results/fuzz-filter $(FUZZ_FILTER_SECONDS)
.PHONY: fuzz-filter
