/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the poison's rules add to the graph of points.  */

#ifndef SESES_CORE_PLACE_COMMON_POISON_POINTS_H
#define SESES_CORE_PLACE_COMMON_POISON_POINTS_H

#include "core/place/common/points.h"

/* Whether the instruction at INDEX may reach a check with nothing handed over,
   and so needs a barrier or a current poison.  */
bool counts_on_poison (const struct placer *placer, size_t index);

/* POINT already has the effects of rules 1 to 10.  Add those of P1 to P8.  */
void apply_poison_to_insn (const struct placer *placer, struct point *point);
void apply_poison_to_edge (const struct placer *placer, struct point *point);

#endif
