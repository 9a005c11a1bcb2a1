/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Builds the code that keeps and uses the poison.  harden/emit.cc says where
   it goes: the functions named `emit' add to its open sequence.  */

#ifndef SESES_GCC_POISON_EMIT_H
#define SESES_GCC_POISON_EMIT_H

#include "gcc/rtl/listing.h"

void emit_update (const listing &listing, condition wrong_edge);
void emit_slide (const listing &listing, condition wrong_edge);
void emit_poison_masks (const listing &listing, cell_set cells);

/* The check for the jumps that land at the entry INDEX with its address for a
   tag, and that for the jumps whose tag is the index NUMBER.  */
void emit_landing (const listing &listing, size_t index);
void emit_case_check (const listing &listing, unsigned number);

/* Around the entry at INDEX: ahead of its fence, between that and the entry,
   and after it.  The second may change the entry's insn.  */
void emit_before_fence (const listing &listing, size_t index,
                        const poison_placement &poison);
void emit_poison_uses (const listing &listing, size_t index,
                       const poison_placement &poison);
void emit_pickup (const listing &listing, size_t index,
                  const poison_placement &poison);

/* Tell GCC of the registers that all this has changed.  */
void finish_poison (const listing &listing);

#endif
