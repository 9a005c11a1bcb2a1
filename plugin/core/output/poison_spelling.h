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
  bool has_ones_register; /* Or else they are read from a constant.  */
};

/* That constant, which a file needs once.  */
void spell_ones_constant (const struct poison_speller *speller);

/* Set the register of the poison to 0, or that of the ones.  */
void spell_zero (const struct poison_speller *speller, bool keeps_flags);
void spell_ones (const struct poison_speller *speller, bool keeps_flags);

void spell_update (const struct poison_speller *speller,
                   enum condition wrong_edge);

/* Make CONDITION false, so that control can run through its update.  */
void spell_slide (const struct poison_speller *speller,
                  enum condition condition);

void spell_poison_masks (const struct poison_speller *speller, cell_set cells);

/* Fork the poison for a jump on CONDITION, which must then be a `je'.  The
   poison of the edge that falls through waits in SCRATCH, and the second
   function takes it from there.  */
void spell_fork (const struct poison_speller *speller,
                 enum condition condition, enum cell scratch);
void spell_fork_end (const struct poison_speller *speller, enum cell scratch);

/* The handovers that need no operand: all ones, and the tag of a return.  */
void spell_all_ones (const struct poison_speller *speller);
void spell_return_tag (const struct poison_speller *speller);

/* The tag of a branch whose target or index is in the register TARGET, or of
   one to SYMBOL by way of SCRATCH.  */
void spell_register_tag (const struct poison_speller *speller,
                         enum cell target);
void spell_symbol_tag (const struct poison_speller *speller,
                       const char *symbol, enum cell scratch);

/* The check of a tag.  It sets the register of the ones, unless that HAS_ONES
   already.  Control is meant to arrive LEAD bytes ahead of it.  LABEL is a
   number that nothing else in the file has.  */
void spell_tag_check (const struct poison_speller *speller, enum cell scratch,
                      bool has_ones, unsigned lead, unsigned label);

/* The tag of a kernel's direct call, and its check.  That sets the register of
   the ones, which a kernel's code always has.  */
void spell_kernel_tag (const struct poison_speller *speller);
void spell_kernel_check (const struct poison_speller *speller, unsigned label);

/* Masks of CELLS, directly behind the check of a tag.  */
void spell_check_masks (const struct poison_speller *speller, cell_set cells);

/* The check of the case that a table has at INDEX.  */
void spell_index_check (const struct poison_speller *speller, unsigned index);

/* The check at the entry of a local function.  */
void spell_poison_check (const struct poison_speller *speller, unsigned label);

#endif
