/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Placement for the poison levels.  */

#ifndef SESES_CORE_PLACE_POISON_POISON_H
#define SESES_CORE_PLACE_POISON_POISON_H

#include "core/place/common/placer.h"

/* Place updates, masks, checks and handovers, fence what they leave unsafe,
   and plan the stubs.  Only the traps are still to be placed afterwards.  */
void place_for_poison (const struct placer *placer);

#endif
