/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What follows a jump or a return in a text, and whether a trap can be added
   there.  */

#ifndef SESES_TEXT_LISTING_SEQUEL_H
#define SESES_TEXT_LISTING_SEQUEL_H

#include "text/listing/listing.h"

/* The result is final only once the layout and the labels are settled.  Until
   then it may show more room than there is.  */
struct sequel sequel_of (const struct listing *listing,
                         const struct item *item);

#endif
