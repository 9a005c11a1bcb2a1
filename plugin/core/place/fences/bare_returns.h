/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Keeps masks from steering a return that `cfi' does not protect.  */

#ifndef SESES_CORE_PLACE_FENCES_BARE_RETURNS_H
#define SESES_CORE_PLACE_FENCES_BARE_RETURNS_H

#include "core/place/common/spread.h"

/* Add the fences that this takes, once the masks are settled.  It leaves the
   graph of SOLVER good for nothing else.  */
void fence_bare_returns (const struct placer *placer, struct solver *solver);

#endif
