/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Chooses the fences: a cheap set of points that cuts every path from an
   unsafe value to a sensitive use.  */

#ifndef SESES_CORE_PLACE_FENCES_CUT_H
#define SESES_CORE_PLACE_FENCES_CUT_H

#include "core/place/common/spread.h"

/* Set `is_fenced' on the candidates of the graph, and leave `needed' up to
   date.  With LATEST, just put each fence directly before its use.  */
void find_cheap_cut (struct solver *solver, bool latest);

#endif
