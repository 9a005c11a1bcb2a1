/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The order of the steps that read a listing.  */

#include "text/read/read.h"

void
read_listing (struct listing *listing)
{
  read_statements (listing);
  find_symbols (listing);
  find_references (listing);
  find_items (listing);
  find_routines (listing);
  link_jumps (listing);
}
