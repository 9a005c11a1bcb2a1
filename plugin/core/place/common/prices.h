/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Gives each point the price of a fence, a mask and a stub there.  */

#ifndef SESES_CORE_PLACE_COMMON_PRICES_H
#define SESES_CORE_PLACE_COMMON_PRICES_H

#include "core/place/common/points.h"

/* GRAPH must have its edges and its frequencies.  */
void set_prices (const struct placer *placer, struct point_graph *graph);

#endif
