/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Marks are how the author of some assembly talks to seses.  Each sets a local
   symbol, which any assembler accepts and leaves out of the object:

       .set  .Lseses_scratch, %r11

   doc/assembly.md describes them.  */

#ifndef SESES_TEXT_LISTING_MARKS_H
#define SESES_TEXT_LISTING_MARKS_H

#include "text/listing/listing.h"

/* Whether STATEMENT, which sets a symbol, is a mark.  */
bool is_mark (const struct statement *statement);

/* Apply STATEMENT, a mark, to MARKS.  Return what is wrong with it, or null.
 */
const char *obey_mark (const struct listed_statement *statement,
                       struct marks *marks);

/* If the mark STATEMENT declares a label to be a site or an entry, set *LABEL
   and return that use.  Otherwise return 0.  */
unsigned use_declared_by_mark (const struct listed_statement *statement,
                               struct slice *label);

#endif
