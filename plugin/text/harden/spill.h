/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Where a register can wait on the stack without the program seeing it.  */

#ifndef SESES_TEXT_HARDEN_SPILL_H
#define SESES_TEXT_HARDEN_SPILL_H

#include "text/listing/listing.h"

enum
{
  RED_ZONE_BYTES = 128, /* Below %rsp in 64-bit code.  */
  SSE_REGISTER_BYTES = 16
};

/* Return how each item could push a register, to be released with free.  */
enum spill *find_spills (const struct listing *listing);

#endif
