/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finds the registers whose values some path onward may still read.  */

#ifndef SESES_TEXT_HARDEN_LIVENESS_H
#define SESES_TEXT_HARDEN_LIVENESS_H

#include "text/listing/listing.h"

/* Return, for each item, the general registers that are live directly after
   it.  Release the result with free.  Unknown code, which includes callers and
   callees, is taken to read UNKNOWN_READS.  */
cell_set *find_live_registers (const struct listing *listing,
                               cell_set unknown_reads);

#endif
