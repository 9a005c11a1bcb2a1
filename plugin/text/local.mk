# SPDX-License-Identifier: GPL-3.0-or-later
noinst_LIBRARIES += libtext.a
libtext_a_CFLAGS = $(LIBRARY_CFLAGS)
libtext_a_SOURCES = \
  plugin/text/addresses/follow.c plugin/text/addresses/follow.h \
  plugin/text/addresses/origins.c plugin/text/addresses/origins.h \
  plugin/text/addresses/sources.c plugin/text/addresses/sources.h \
  plugin/text/addresses/state.c plugin/text/addresses/state.h \
  plugin/text/addresses/step.c plugin/text/addresses/step.h \
  plugin/text/addresses/tables.c plugin/text/addresses/tables.h \
  plugin/text/addresses/value.c plugin/text/addresses/value.h \
  plugin/text/bytes/bytes.c plugin/text/bytes/bytes.h \
  plugin/text/bytes/machine_code.c plugin/text/bytes/machine_code.h \
  plugin/text/bytes/probe.c \
  plugin/text/defer.c plugin/text/defer.h \
  plugin/text/file.c plugin/text/file.h \
  plugin/text/fragment.c plugin/text/fragment.h \
  plugin/text/harden/boundaries.c plugin/text/harden/boundaries.h \
  plugin/text/harden/cursor.c plugin/text/harden/cursor.h \
  plugin/text/harden/emit.c plugin/text/harden/emit.h \
  plugin/text/harden/emit_detours.c plugin/text/harden/emit_detours.h \
  plugin/text/harden/emit_split.c plugin/text/harden/emit_split.h \
  plugin/text/harden/fixed_layout.c \
  plugin/text/harden/harden.c plugin/text/harden/harden.h \
  plugin/text/harden/hints.c plugin/text/harden/hints.h \
  plugin/text/harden/labels.c \
  plugin/text/harden/liveness.c plugin/text/harden/liveness.h \
  plugin/text/harden/needs.c plugin/text/harden/needs.h \
  plugin/text/harden/pin.c \
  plugin/text/harden/rewrite.c \
  plugin/text/harden/rsb_claims.c plugin/text/harden/rsb_claims.h \
  plugin/text/harden/shared_labels.c plugin/text/harden/shared_labels.h \
  plugin/text/harden/spans.c plugin/text/harden/spans.h \
  plugin/text/harden/spill.c plugin/text/harden/spill.h \
  plugin/text/harden/split.c \
  plugin/text/kernel_asm.c plugin/text/kernel_asm.h \
  plugin/text/layout/fixed_size.c plugin/text/layout/fixed_size.h \
  plugin/text/layout/freeze.c plugin/text/layout/freeze.h \
  plugin/text/layout/named_arrays.c \
  plugin/text/layout/reach.c plugin/text/layout/reach.h \
  plugin/text/listing/assembler.h \
  plugin/text/listing/context.c plugin/text/listing/context.h \
  plugin/text/listing/edits.c plugin/text/listing/edits.h \
  plugin/text/listing/input.h \
  plugin/text/listing/listing.c plugin/text/listing/listing.h \
  plugin/text/listing/marks.c plugin/text/listing/marks.h \
  plugin/text/listing/phases.h \
  plugin/text/listing/sequel.c plugin/text/listing/sequel.h \
  plugin/text/listing/statements.c \
  plugin/text/listing/symbols.c plugin/text/listing/symbols.h \
  plugin/text/patching/detours.c \
  plugin/text/patching/jump_labels.c \
  plugin/text/patching/patching.h \
  plugin/text/patching/sites.c \
  plugin/text/patching/variants.c \
  plugin/text/read/items.c \
  plugin/text/read/jumps.c \
  plugin/text/read/read.c plugin/text/read/read.h \
  plugin/text/read/recognize.c plugin/text/read/recognize.h \
  plugin/text/read/references.c \
  plugin/text/read/routines.c \
  plugin/text/syntax/directive.c plugin/text/syntax/directive.h \
  plugin/text/syntax/lexer.c plugin/text/syntax/lexer.h \
  plugin/text/syntax/macro.c plugin/text/syntax/macro.h \
  plugin/text/syntax/section.c plugin/text/syntax/section.h \
  plugin/text/x86/expression.c plugin/text/x86/expression.h \
  plugin/text/x86/instruction.c plugin/text/x86/instruction.h \
  plugin/text/x86/known.c plugin/text/x86/known.h \
  plugin/text/x86/mnemonic.c plugin/text/x86/mnemonic.h \
  plugin/text/x86/operand.c plugin/text/x86/operand.h \
  plugin/text/x86/return_slot.c plugin/text/x86/return_slot.h \
  plugin/text/x86/rsb_asm.c plugin/text/x86/rsb_asm.h \
  plugin/text/x86/thunk.c plugin/text/x86/thunk.h

TEXT_TESTS = testsuite/unit/rsb-asm \
  testsuite/unit/text-fragment testsuite/unit/text-lexer
if BUILD_AS
TEXT_TESTS += testsuite/unit/text-zydis
endif
check_PROGRAMS += $(TEXT_TESTS)
UNIT_TESTS += $(TEXT_TESTS)
testsuite_unit_rsb_asm_LDADD = libtext.a libcore.a
testsuite_unit_text_fragment_LDADD = libtext.a libcore.a
testsuite_unit_text_lexer_LDADD = libtext.a libcore.a
testsuite_unit_text_zydis_LDADD = libtext.a libcore.a $(ZYDIS_LIBS)

FUZZ_LEXER_SECONDS = 600
fuzz-lexer:
	$(SHELL) $(srcdir)/testsuite/fuzz/lexer.sh $(srcdir) test-results/fuzz-lexer \
	  $(FUZZ_LEXER_SECONDS)
.PHONY: fuzz-lexer
