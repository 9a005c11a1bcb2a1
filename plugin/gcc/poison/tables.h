/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The checks at the targets of indirect jumps (rule P3).  */

#ifndef SESES_GCC_POISON_TABLES_H
#define SESES_GCC_POISON_TABLES_H

#include "gcc/rtl/listing.h"

/* Call this before the stubs of branches are inserted.  Otherwise a check
   could come between a stub and the code that the stub falls into.  */
void insert_landings (const listing &listing, const placement *placements);

#endif
