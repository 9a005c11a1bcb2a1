/* SPDX-License-Identifier: GPL-3.0-or-later */
/* From the text of one instruction to its facts.  */

#ifndef SESES_TEXT_X86_INSTRUCTION_H
#define SESES_TEXT_X86_INSTRUCTION_H

#include "core/output/gap.h"
#include "text/x86/mnemonic.h"
#include "text/x86/operand.h"

/* The gap_kind of code that has no gap.  */
#define NO_GAP ((enum gap_kind)0)

enum prefix
{
  PREFIX_PRESENT = 1 << 0,
  PREFIX_REPE = 1 << 1,
  PREFIX_REPNE = 1 << 2,
  PREFIX_ADDRESS_SIZE = 1 << 3,
  PREFIX_RESHAPES = 1 << 4, /* It may change the operands or the opcode.  */
  PREFIX_SEGMENT = 1 << 5,
  PREFIX_REPEATS = PREFIX_REPE | PREFIX_REPNE
};

/* What an instruction needs besides fences and masks.  */
enum rewrite
{
  REWRITE_NONE,
  REWRITE_STRING_LOOP,  /* rep cmps and rep scas become loops.  */
  REWRITE_SHORT_BRANCH, /* Its target may move out of reach.  */
  /* The operand goes from memory through the register `scratch'.  */
  REWRITE_SPLIT_BRANCH,
  REWRITE_SPLIT_DIVISION
};

/* Whether that register is saved on the stack meanwhile.  */
enum spill
{
  SPILL_NONE,
  SPILL_PLAIN,
  SPILL_MOVES_FRAME /* The unwind information counts from %rsp.  */
};

struct instruction
{
  enum form form; /* FORM_PREFIX if the text holds nothing else.  */
  unsigned prefixes;
  struct insn_facts facts;
  enum rewrite rewrite;
  enum gap_kind gap;

  struct slice body;     /* The text from the mnemonic on.  */
  struct slice operand;  /* The target of a jump or call, or a divisor.  */
  unsigned operand_size; /* Of a divisor, in bytes, or 0 if it is not given. */
  enum cell scratch;
  enum spill spill;
  /* The operand lies on the stack, so a spill changes its offset.  */
  bool is_on_stack;

  /* For slow arithmetic that is split: the mnemonic of the load, and the
     register that it loads.  That is the instruction's own destination, or a
     borrowed register.  For `sqrtpd (%rdi), %xmm1', these are `movaps' and
     `%xmm1'.  */
  const char *load;
  struct slice destination;
};

/* Fill in *INSTRUCTION from TEXT.  PREFIXES are those that earlier statements
   have left for it.  */
void read_instruction (const struct name_table *mnemonics,
                       const struct dialect *dialect, struct slice text,
                       unsigned prefixes, struct instruction *instruction);

/* The first word of TEXT, without a suffix that picks an encoding (.d32).  */
struct slice mnemonic_name (struct slice text);

/* The form of the first word of TEXT, which takes no look at operands.  */
enum form leading_form (const struct name_table *mnemonics, struct slice text);

/* The facts of an instruction that does nothing, and of one that may do
   anything but jump.  */
struct insn_facts empty_facts (void);
struct insn_facts opaque_facts (void);

/* Whether FACTS are those of a jump, branch or call to a fixed place.  */
bool is_direct_transfer (const struct insn_facts *facts);

/* Whether the facts of INSTRUCTION name every register that it reads.  */
bool names_all_reads (const struct instruction *instruction);

#endif
