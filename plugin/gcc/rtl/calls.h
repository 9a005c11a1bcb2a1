/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the calls of a function ask for, and what it asks of its callers.  */

#ifndef SESES_GCC_RTL_CALLS_H
#define SESES_GCC_RTL_CALLS_H

#include "gcc/rtl/listing.h"

/* Put both into the facts of LISTING.  If the function relies on its callers
   to make registers safe, this also prints a trap ahead of it, so that no
   other code can fall into it.  */
void describe_calls (listing &listing, const policy &policy);

#endif
