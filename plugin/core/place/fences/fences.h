/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The steps that place fences.  Each adds to the placements of those before
   it.  */

#ifndef SESES_CORE_PLACE_FENCES_FENCES_H
#define SESES_CORE_PLACE_FENCES_FENCES_H

#include "core/place/common/placer.h"

/* Returns and indirect branches.  */
void place_for_cfi (const struct placer *placer);

/* SESES and its variants.  */
void place_for_full (const struct placer *placer);

/* Instructions that have to be taken apart to hold a fence.  */
void place_for_fused (const struct placer *placer);

/* The rules about unsafe values, which every level has.  */
void place_for_dataflow (const struct placer *placer);

/* Traps behind jumps and returns.  This comes last, once the stubs are known.
 */
void place_for_straight_lines (const struct placer *placer);

#endif
