/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What hardening costs, in rough cycles.  Only the ratios matter.  */

#ifndef SESES_CORE_PLACE_COMMON_COST_H
#define SESES_CORE_PLACE_COMMON_COST_H

#include "core/facts.h"

#define FENCE_CYCLES 30.0f
#define MASK_CYCLES 0.4f
#define JUMP_CYCLES 1.0f
#define SLIDE_CYCLES 0.5f
#define HANDOVER_CYCLES 3.0f

#define FENCE_BYTES 3.0f
#define MASK_BYTES 4.0f
#define JUMP_BYTES 4.0f

/* How many cycles per call a byte of code is worth.  */
#define CYCLES_PER_BYTE 0.25f
#define CYCLES_PER_BYTE_IN_LOOP 0.02f
#define CYCLES_PER_BYTE_FOR_SIZE 1000.0f

/* The estimated share of calls that need a fence to make the arguments of a
   local function safe.  */
#define FENCES_PER_NEEDY_CALL 0.6f

/* See worth_of_a_byte.  */
#define DILUTION_PER_CALL 4.0f
#define MAX_DILUTION 12.0f

static inline unsigned
count_cells (cell_set cells)
{
  return (unsigned)__builtin_popcountll (cells);
}

/* How often control passes from INSN to the instruction after it.  */
static inline float
next_frequency (const struct insn_facts *insn)
{
  if (insn->control != CONTROL_BRANCH)
    return insn->frequency;
  return insn->frequency > insn->taken_frequency
             ? insn->frequency - insn->taken_frequency
             : 0;
}

#endif
