/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Builds the code that keeps and uses the poison.  harden/emit.cc says where
   it goes: the functions named `emit' add to its open sequence.  */

#ifndef SESES_GCC_POISON_EMIT_H
#define SESES_GCC_POISON_EMIT_H

#include "gcc/rtl/listing.h"

void emit_update (const listing &listing, condition wrong_edge);
void emit_slide (const listing &listing, condition wrong_edge);
void emit_poison_masks (const listing &listing, cell_set cells);

/* The checks at the targets of indirect jumps.  The first expects the address
   of the entry at INDEX as its tag, and the second expects the table index
   NUMBER.  */
void emit_landing (const listing &listing, size_t index);
void emit_case_check (const listing &listing, unsigned number);

/* The poison's code at the entry INDEX, in three parts: ahead of the entry's
   fence, between the fence and the insn, and after the insn. emit_poison_uses
   may change the insn itself.  */
void emit_before_fence (const listing &listing, size_t index,
                        const poison_placement &poison);
void emit_poison_uses (const listing &listing, size_t index,
                       const poison_placement &poison);
void emit_pickup (const listing &listing, size_t index,
                  const poison_placement &poison);

/* Tell GCC of the registers that all this has changed.  */
void finish_poison (const listing &listing);

#endif
