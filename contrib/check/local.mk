# SPDX-License-Identifier: GPL-3.0-or-later
# seses-check.  It shares no code with the plugin or with seses-as.

checker_sources = \
  contrib/check/calls/backward.c \
  contrib/check/calls/backward.h \
  contrib/check/calls/local.c \
  contrib/check/calls/local.h \
  contrib/check/calls/peers.c \
  contrib/check/calls/peers.h \
  contrib/check/calls/summary.c \
  contrib/check/calls/summary.h \
  contrib/check/check.c \
  contrib/check/check.h \
  contrib/check/describe/digest.c \
  contrib/check/describe/digest.h \
  contrib/check/describe/lines.c \
  contrib/check/describe/lines.h \
  contrib/check/describe/names.c \
  contrib/check/describe/names.h \
  contrib/check/describe/origin.c \
  contrib/check/describe/origin.h \
  contrib/check/describe/symbols.c \
  contrib/check/describe/symbols.h \
  contrib/check/elf/archive.c \
  contrib/check/elf/archive.h \
  contrib/check/elf/cursor.c \
  contrib/check/elf/cursor.h \
  contrib/check/elf/hints.c \
  contrib/check/elf/hints.h \
  contrib/check/elf/image.c \
  contrib/check/elf/image.h \
  contrib/check/elf/linkage.c \
  contrib/check/elf/linkage.h \
  contrib/check/elf/load.c \
  contrib/check/elf/load.h \
  contrib/check/elf/outline.c \
  contrib/check/elf/outline.h \
  contrib/check/elf/record.c \
  contrib/check/elf/record.h \
  contrib/check/elf/relocate.c \
  contrib/check/elf/relocate.h \
  contrib/check/elf/sections.c \
  contrib/check/elf/sections.h \
  contrib/check/elf/store-bypass.c \
  contrib/check/elf/store-bypass.h \
  contrib/check/elf/segments.c \
  contrib/check/elf/segments.h \
  contrib/check/elf/symtab.c \
  contrib/check/elf/symtab.h \
  contrib/check/elf/unwind.c \
  contrib/check/elf/unwind.h \
  contrib/check/format/allowlist.c \
  contrib/check/format/csv.c \
  contrib/check/format/formats.h \
  contrib/check/format/help.c \
  contrib/check/format/help.h \
  contrib/check/format/html-page.c \
  contrib/check/format/html-page.h \
  contrib/check/format/html-writer.c \
  contrib/check/format/html-writer.h \
  contrib/check/format/html.c \
  contrib/check/format/json-writer.c \
  contrib/check/format/json-writer.h \
  contrib/check/format/json.c \
  contrib/check/format/json.h \
  contrib/check/format/sarif-location.c \
  contrib/check/format/sarif-location.h \
  contrib/check/format/sarif.c \
  contrib/check/format/summary.c \
  contrib/check/format/summary.h \
  contrib/check/format/text.c \
  contrib/check/format/wording.c \
  contrib/check/format/wording.h \
  contrib/check/graph/dead-ends.c \
  contrib/check/graph/edges.c \
  contrib/check/graph/explore.c \
  contrib/check/graph/fall-off.c \
  contrib/check/graph/finding.c \
  contrib/check/graph/finding.h \
  contrib/check/graph/functions.c \
  contrib/check/graph/guess.c \
  contrib/check/graph/guess.h \
  contrib/check/graph/patches.h \
  contrib/check/graph/program.c \
  contrib/check/graph/program.h \
  contrib/check/graph/stages.h \
  contrib/check/graph/starts.c \
  contrib/check/graph/starts.h \
  contrib/check/indirect/boundaries.c \
  contrib/check/indirect/escapes.c \
  contrib/check/indirect/hold.c \
  contrib/check/indirect/indirect.c \
  contrib/check/indirect/indirect.h \
  contrib/check/indirect/jumps.c \
  contrib/check/indirect/labels.c \
  contrib/check/indirect/operands.c \
  contrib/check/indirect/pointers.c \
  contrib/check/indirect/resolver.h \
  contrib/check/indirect/returns.c \
  contrib/check/indirect/stated.c \
  contrib/check/indirect/table.c \
  contrib/check/input.c \
  contrib/check/input.h \
  contrib/check/intern.c \
  contrib/check/intern.h \
  contrib/check/level.c \
  contrib/check/level.h \
  contrib/check/patch/alternatives.c \
  contrib/check/patch/bypass.c \
  contrib/check/patch/bypass.h \
  contrib/check/patch/findings.c \
  contrib/check/patch/patch.h \
  contrib/check/patch/sites.c \
  contrib/check/patch/tables.c \
  contrib/check/patch/tables.h \
  contrib/check/patch/thunks.c \
  contrib/check/patch/thunks.h \
  contrib/check/patch/variants.c \
  contrib/check/pipeline.c \
  contrib/check/pipeline.h \
  contrib/check/poison/flow.c \
  contrib/check/poison/flow.h \
  contrib/check/poison/poison.c \
  contrib/check/poison/poison.h \
  contrib/check/poison/sequences.c \
  contrib/check/poison/sequences.h \
  contrib/check/poison/state.c \
  contrib/check/poison/state.h \
  contrib/check/poison/switches.c \
  contrib/check/poison/switches.h \
  contrib/check/report/allow.c \
  contrib/check/report/allow.h \
  contrib/check/report/evidence.c \
  contrib/check/report/evidence.h \
  contrib/check/report/fingerprint.c \
  contrib/check/report/fingerprint.h \
  contrib/check/report/judge.c \
  contrib/check/report/judge.h \
  contrib/check/report/protection.c \
  contrib/check/report/protection.h \
  contrib/check/report/report.c \
  contrib/check/report/report.h \
  contrib/check/report/spool.c \
  contrib/check/report/spool.h \
  contrib/check/report/view.c \
  contrib/check/report/view.h \
  contrib/check/report/waive.c \
  contrib/check/report/waive.h \
  contrib/check/rules/cause.c \
  contrib/check/rules/cause.h \
  contrib/check/rules/claims.c \
  contrib/check/rules/flow.c \
  contrib/check/rules/flow.h \
  contrib/check/rules/foreign-stack.c \
  contrib/check/rules/inline-needs.c \
  contrib/check/rules/inline-needs.h \
  contrib/check/rules/instructions.c \
  contrib/check/rules/landings.c \
  contrib/check/rules/landings.h \
  contrib/check/rules/needs.c \
  contrib/check/rules/returns.c \
  contrib/check/rules/returns.h \
  contrib/check/rules/rsb-fill.c \
  contrib/check/rules/rsb-guard.c \
  contrib/check/rules/stages.h \
  contrib/check/rules/upper-halves.c \
  contrib/check/search/catalog.c \
  contrib/check/search/catalog.h \
  contrib/check/search/debug.c \
  contrib/check/search/debug.h \
  contrib/check/search/directory.c \
  contrib/check/search/directory.h \
  contrib/check/search/loader.c \
  contrib/check/search/loader.h \
  contrib/check/search/needed.c \
  contrib/check/search/needed.h \
  contrib/check/search/oci.c \
  contrib/check/search/oci.h \
  contrib/check/search/store.c \
  contrib/check/search/store.h \
  contrib/check/search/tree.c \
  contrib/check/search/tree.h \
  contrib/check/support.c \
  contrib/check/support.h \
  contrib/check/unpack/item.c \
  contrib/check/unpack/item.h \
  contrib/check/unpack/signature.c \
  contrib/check/unpack/signature.h \
  contrib/check/unpack/stream.c \
  contrib/check/unpack/stream.h \
  contrib/check/unpack/unpack.c \
  contrib/check/unpack/unpack.h \
  contrib/check/values/calls.c \
  contrib/check/values/calls.h \
  contrib/check/values/constants.c \
  contrib/check/values/constants.h \
  contrib/check/values/machine.c \
  contrib/check/values/machine.h \
  contrib/check/values/packed.c \
  contrib/check/values/packed.h \
  contrib/check/values/run.c \
  contrib/check/values/run.h \
  contrib/check/values/solver.c \
  contrib/check/values/solver.h \
  contrib/check/values/value.c \
  contrib/check/values/value.h \
  contrib/check/x86/decode.c \
  contrib/check/x86/decode.h \
  contrib/check/x86/effects.c \
  contrib/check/x86/effects.h \
  contrib/check/x86/operation.c \
  contrib/check/x86/operation.h \
  contrib/check/x86/pool.c \
  contrib/check/x86/pool.h \
  contrib/check/x86/recent.c \
  contrib/check/x86/recent.h \
  contrib/check/x86/registers.c \
  contrib/check/x86/registers.h \
  contrib/check/x86/system.c \
  contrib/check/x86/system.h
checker_libs = $(ZYDIS_LIBS) $(DW_LIBS) $(ELF_LIBS) $(DEMANGLE_LIBS) \
  $(NETTLE_LIBS) $(ARCHIVE_LIBS) $(ZLIB_LIBS) $(ZSTD_LIBS) $(JSON_LIBS) $(THREAD_LIBS)

if BUILD_CHECK
bin_PROGRAMS += seses-check
dist_man_MANS += doc/seses-check.1
seses_check_SOURCES = contrib/check/main.c $(checker_sources)
seses_check_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/contrib/check
seses_check_LDADD = $(checker_libs)
endif

EXTRA_DIST += contrib/check/scaling.sh

FUZZ_CHECK_CC = clang-19
FUZZ_CHECK_SECONDS = 600

fuzz-check/fuzzer: testsuite/fuzz/check.c $(checker_sources)
	$(AM_V_CC)$(MKDIR_P) fuzz-check && \
	$(FUZZ_CHECK_CC) -std=c11 -D_GNU_SOURCE -I$(srcdir)/contrib/check \
	  $(DEFS) $(CPPFLAGS) -g -O1 -fsanitize=fuzzer,address,undefined \
	  -fno-sanitize-recover=all $(filter %.c,$^) $(LDFLAGS) $(checker_libs) -o $@

fuzz-check: fuzz-check/fuzzer seses.so
	TARGET_GCC='$(TARGET_GCC)' TARGET_GXX='$(TARGET_GXX)' \
	  $(SHELL) $(srcdir)/testsuite/fuzz/check.sh $(FUZZ_CHECK_SECONDS) $^

clean-local: clean-fuzz-check
clean-fuzz-check:
	rm -rf fuzz-check

.PHONY: fuzz-check clean-fuzz-check
