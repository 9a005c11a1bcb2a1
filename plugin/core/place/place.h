/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Placement: from the facts of some code to its fences and masks.

     common/  the graph of points, and the spread of unsafe values over it;
     fences/  the steps that meet a level with fences;
     poison/  the steps that meet one with the poison, and fence what is left.
 */

#ifndef SESES_CORE_PLACE_PLACE_H
#define SESES_CORE_PLACE_PLACE_H

#include "core/place/common/placement.h"

/* Return one placement per instruction of CODE, to be released with free.  */
struct placement *place (const struct code *code, const struct policy *policy);

#endif
