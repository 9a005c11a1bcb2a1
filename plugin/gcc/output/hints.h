/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Writes the hints of the RTL pass into the record, as GCC prints the labels
   and insns that they are about.  */

#ifndef SESES_GCC_OUTPUT_HINTS_H
#define SESES_GCC_OUTPUT_HINTS_H

#include "gcc/output/line.h"

/* LINE has a label, and is about to be written to OUT.  */
void hint_at_label (struct record_range *range,
                    const struct function_plan *function, struct line line,
                    struct text_buffer *out);

static inline bool
has_hint (const struct piece *piece)
{
  return piece->hint || piece->table.count;
}

/* The code of PIECE has just been written to OUT.  */
void hint_at_piece (struct record_range *range, const struct piece *piece,
                    struct text_buffer *out);

#endif
