/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The form and size of a table that a jump goes through.  */

#ifndef SESES_TEXT_ADDRESSES_TABLES_H
#define SESES_TEXT_ADDRESSES_TABLES_H

#include "text/listing/listing.h"

/* Fill in *TABLE for the data from the label at index LABEL to the next label.
   Return false unless each of its words leads to code in the same way, and the
   record can name it.  */
bool describe_table (const struct listing *listing, size_t label,
                     struct record_table *table);

#endif
