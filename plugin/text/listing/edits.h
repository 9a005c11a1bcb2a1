/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Changes to the text of a listing, gathered in any order.  */

#ifndef SESES_TEXT_LISTING_EDITS_H
#define SESES_TEXT_LISTING_EDITS_H

#include "text/listing/listing.h"

struct edit
{
  struct text_buffer lines; /* The lines to put ahead of the statement.  */
  bool drops_statement;
};

/* One edit for each statement of LISTING, none of which changes anything.  */
struct edit *edits_new (const struct listing *listing);

/* Append the text of LISTING with EDITS made to OUT, and release EDITS.  If
   KEEPS_LINES, each statement stays on its line, for the assembler's messages.
 */
void apply_edits (const struct listing *listing, struct edit *edits,
                  bool keeps_lines, struct text_buffer *out);

#endif
