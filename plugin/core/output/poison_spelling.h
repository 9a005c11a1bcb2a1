/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The assembly text of the code that keeps and uses the poison.  Each function
   appends whole lines, with no indentation.  */

#ifndef SESES_CORE_OUTPUT_POISON_SPELLING_H
#define SESES_CORE_OUTPUT_POISON_SPELLING_H

#include "core/output/spelling.h"

struct poison_speller
{
  struct text_buffer *out;
  struct dialect dialect;
  /* %r10 holds all ones.  If not, code reads them from a constant in
     memory.  */
  bool has_ones_register;
};

/* The definition of that constant.  A file needs it once.  */
void spell_ones_constant (const struct poison_speller *speller);

/* The first clears the poison's register, and the second fills %r10 with ones.
   With KEEPS_FLAGS they leave the flags unchanged.  */
void spell_zero (const struct poison_speller *speller, bool keeps_flags);
void spell_ones (const struct poison_speller *speller, bool keeps_flags);

/* An update: set the poison to all ones if WRONG_EDGE holds.  */
void spell_update (const struct poison_speller *speller,
                   enum condition wrong_edge);

/* A slide: one instruction that makes CONDITION false.  Control can then fall
   through an update on that condition, and need not jump over it.  */
void spell_slide (const struct poison_speller *speller,
                  enum condition condition);

/* OR the poison into each of CELLS.  */
void spell_poison_masks (const struct poison_speller *speller, cell_set cells);

/* A fork for a jump on CONDITION.  The caller must turn that jump into `je'.
   The poison for the edge that falls through is kept in SCRATCH, and
   spell_fork_end moves it back on that edge.  */
void spell_fork (const struct poison_speller *speller,
                 enum condition condition, enum cell scratch);
void spell_fork_end (const struct poison_speller *speller, enum cell scratch);

/* The handovers that need no operand: all ones, and the tag of a return.  */
void spell_all_ones (const struct poison_speller *speller);
void spell_return_tag (const struct poison_speller *speller);

/* The tag of an indirect branch, whose target or table index is in the
   register TARGET; and the tag of a direct one, which loads the address of
   SYMBOL into SCRATCH.  */
void spell_register_tag (const struct poison_speller *speller,
                         enum cell target);
void spell_symbol_tag (const struct poison_speller *speller,
                       const char *symbol, enum cell scratch);

/* The check of a tag.  It also fills %r10 with ones, unless HAS_ONES says that
   they are there already.  The tag that it expects is the address LEAD bytes
   before the check.  LABEL is a number that nothing else in the file has.  */
void spell_tag_check (const struct poison_speller *speller, enum cell scratch,
                      bool has_ones, unsigned lead, unsigned label);

/* The tag of a kernel's direct call, and its check.  The check also fills %r10
   with ones, since a kernel's code always keeps them there.  */
void spell_kernel_tag (const struct poison_speller *speller);
void spell_kernel_check (const struct poison_speller *speller, unsigned label);

/* Masks of CELLS, directly behind the check of a tag.  */
void spell_check_masks (const struct poison_speller *speller, cell_set cells);

/* The check at a case of a switch, whose tag is its INDEX in the jump
   table.  */
void spell_index_check (const struct poison_speller *speller, unsigned index);

/* The check at the entry of a local function.  */
void spell_poison_check (const struct poison_speller *speller, unsigned label);

#endif
