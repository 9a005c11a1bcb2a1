/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Which general registers and flags are live in a listing.  */

#ifndef SESES_GCC_POISON_LIVENESS_H
#define SESES_GCC_POISON_LIVENESS_H

#include "gcc/rtl/listing.h"

/* What one entry of a listing does to registers.  In doubt, a register is
   live.  */
struct register_use
{
  cell_set read;
  cell_set killed;
  cell_set changed; /* Written in whole or in part, or possibly written.  */
  cell_set named;   /* Mentioned in its pattern or its text.  */
  cell_set live;    /* Live ahead of the entry.  */
};

/* Fill USES, with one for each entry of LISTING.  Only the flags and the
   registers that a call may change are followed out of the function.  */
void find_register_uses (const listing &listing, vec<register_use> &uses);

#endif
