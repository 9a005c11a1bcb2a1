/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Keeps masks from steering a return that `cfi' does not protect.  */

#ifndef SESES_CORE_PLACE_FENCES_BARE_RETURNS_H
#define SESES_CORE_PLACE_FENCES_BARE_RETURNS_H

#include "core/place/common/spread.h"

/* Add the fences that are needed for that, once the masks are settled.  This
   overwrites the sets in the graph of SOLVER, so call it last.  */
void fence_bare_returns (const struct placer *placer, struct solver *solver);

#endif
