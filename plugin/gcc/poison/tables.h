/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The checks at the targets of indirect jumps (rule P3).  */

#ifndef SESES_GCC_POISON_TABLES_H
#define SESES_GCC_POISON_TABLES_H

#include "gcc/rtl/listing.h"

/* These go in before the stubs of branches, so that nothing gets between one
   of those and what it falls into.  */
void insert_landings (const listing &listing, const placement *placements);

#endif
