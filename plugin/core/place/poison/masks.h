/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Chooses where the poison is or-ed into values (rule P5).  */

#ifndef SESES_CORE_PLACE_POISON_MASKS_H
#define SESES_CORE_PLACE_POISON_MASKS_H

#include "core/place/common/placer.h"

/* The guarantee does not rest on this choice: whatever it leaves unsafe gets
   a fence later.  */
void choose_poison_masks (const struct placer *placer);

#endif
