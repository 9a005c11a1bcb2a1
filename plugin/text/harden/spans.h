/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Writes what the record says about the items of one part, and reports their
   gaps.  */

#ifndef SESES_TEXT_HARDEN_SPANS_H
#define SESES_TEXT_HARDEN_SPANS_H

#include "core/place/place.h"
#include "text/listing/edits.h"

#define NO_SPAN (~0u)

struct span_writer
{
  const struct listing *listing;
  struct edit *edits;
  struct tally *tally;
  struct record_range *range; /* Null if the part can have none.  */

  /* The span that is open, and the slot where it ends so far.  */
  unsigned kind;
  size_t end;

  /* The label at the start of the open patch site or replacement.  */
  unsigned long variant_start;
};

/* Count a GAP at STATEMENT, and report it unless its author knows of it.  */
void report_gap (const struct listing *listing, struct tally *tally,
                 enum gap_kind gap, size_t statement);

/* The kind of span that ITEM belongs in, given its PLACEMENT and that of the
   next item; or NO_SPAN.  */
unsigned span_kind (const struct listing *listing, const struct item *item,
                    const struct placement *placement);

/* Call close_other_span before the guards of ITEM are written: it ends an open
   span of any other KIND.  Call cover_item after them: it opens or extends a
   span of KIND.  */
void close_other_span (struct span_writer *writer, const struct item *item,
                       unsigned kind);
void cover_item (struct span_writer *writer, const struct item *item,
                 unsigned kind);

void close_span (struct span_writer *writer);

/* Mark the stretches of PART that are code of another size than the file's. */
void record_code_sizes (const struct span_writer *writer,
                        const struct part *part);

/* Mark the start of the site or the replacement that ITEM opens, if any.  */
void open_variant (struct span_writer *writer, const struct item *item);

#endif
