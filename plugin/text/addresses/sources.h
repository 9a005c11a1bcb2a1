/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The addresses that a text starts out with: those that its operands name, and
   those that its tables hold.  */

#ifndef SESES_TEXT_ADDRESSES_SOURCES_H
#define SESES_TEXT_ADDRESSES_SOURCES_H

#include "text/addresses/value.h"

/* The data from one label to the next.  */
struct table
{
  origin_id origin; /* The union of its entries.  */
  unsigned kinds;   /* The value_kind bits that a pointer to the table has.  */
};

struct sources
{
  struct listing *listing;
  struct origins origins;
  origin_id *leaves;    /* For each reference, or NO_ORIGIN.  */
  struct table *tables; /* For each statement that labels data.  */

  /* The union of all addresses that were stored in memory or passed to other
     code.  Any unknown number may be one of them, loaded again.  */
  origin_id escaped;
};

/* Fill in SOURCES, whose listing is set.  */
void find_sources (struct sources *sources);
void sources_free (struct sources *sources);

/* The value of SUM in STATEMENT, leaving out its registers.  */
struct value value_of_sum (const struct sources *sources, size_t statement,
                           const struct sum *sum);

/* The same for a reference.  */
struct value value_of_reference (const struct sources *sources, size_t index);

#endif
