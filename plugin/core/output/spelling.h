/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The assembly text of fences, masks and the return sequence.  Each function
   appends one instruction, with no indentation and no newline.  */

#ifndef SESES_CORE_OUTPUT_SPELLING_H
#define SESES_CORE_OUTPUT_SPELLING_H

#include "core/place/place.h"
#include "support/buffer.h"

struct dialect
{
  bool intel;
  bool register_prefix; /* Registers are written with `%'.  */
  bool is_64_bit;
  bool verbose;        /* Add the reason as a comment.  */
  bool has_harden_sls; /* The user has given -mharden-sls.  */
  bool is_for_m16;     /* Reads as 32-bit code, and is encoded for 16 bits.  */
};

#define TRAP "int3"

/* Whether a trap follows each jump that hardening adds.  Where POLICY does not
   ask for that, as in a kernel, the user still can.  */
static inline bool
traps_own_jumps (const struct policy *policy, const struct dialect *dialect)
{
  return stops_straight_lines (policy) || dialect->has_harden_sls;
}

/* Lines that end a hardened file.  They emit nothing, and fail unless the
   assembler takes an lfence for what it is: -mfence-as-lock-add=yes or a macro
   could make anything of it.  Before 2.36, GNU as needs a section to try.  The
   mark is for a file that includes this one, as glibc does with its tables. */
#define FENCE_TEST                                                            \
  "\t.set .Lseses_fenced, 1\n"                                                \
  "\t.pushsection .text\n"                                                    \
  "\t.if .gasversion. >= 23600; .struct 0\n"                                  \
  "\t.else; .section .discard.seses, \"e\"; .endif\n"                         \
  ".Lseses_fence_test: LFENCE\n"                                              \
  "\t.if . - .Lseses_fence_test != 3\n"                                       \
  "\t.error \"seses: the assembler would replace each fence with other "      \
  "code; remove -mfence-as-lock-add=yes, or the macro of that name\"\n"       \
  "\t.endif\n"                                                                \
  "\t.popsection\n"                                                           \
  "\t.set .Lseses_fenced, 0\n"

void spell_fence (struct text_buffer *out, const struct dialect *dialect,
                  enum fence_reason reason);

/* The mask that overwrites CELL when WRONG_EDGE holds.  */
void spell_mask (struct text_buffer *out, const struct dialect *dialect,
                 enum condition wrong_edge, enum cell cell);

/* The shl that opens the return sequence.  */
void spell_return_touch (struct text_buffer *out,
                         const struct dialect *dialect);

/* The annotations for Linux's objtool.  The numbers are objtool's own.  */
enum objtool_note
{
  NOTE_NO_END_BRANCH = 1,
  NOTE_NEEDS_NO_RETPOLINE = 2,
  NOTE_CALL_WITHIN_FUNCTION = 7
};

/* The directives that give the instruction at the label PLACE the annotation
   NOTE.  */
void spell_objtool_note (struct text_buffer *out, enum objtool_note note,
                         const char *place);

/* The full-width general register CELL, as an operand.  */
void spell_register (struct text_buffer *out, const struct dialect *dialect,
                     enum cell cell);

/* The low WIDTH bytes of the general register CELL, as an operand.  */
void spell_narrow_register (struct text_buffer *out,
                            const struct dialect *dialect, enum cell cell,
                            unsigned width);

#endif
