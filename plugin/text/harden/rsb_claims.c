/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Puts a span around the statements between two marks of an RSB sequence.  */

#include "text/harden/rsb_claims.h"

static void
refuse (const struct span_writer *writer, size_t statement, const char *why)
{
  buffer_printf (&writer->edits[statement].lines,
                 "\t.error\t\"seses: an RSB sequence %s\"\n", why);
}

void
record_rsb_claims (const struct span_writer *writer, const struct part *part)
{
  const struct listed_statement *statements = writer->listing->statements;
  unsigned open_kind = 0;
  unsigned long start = 0;
  for (size_t i = part->first_statement; i != NO_INDEX;
       i = statements[i].next_in_part)
    {
      if (statements[i].directive != DIRECTIVE_MARK)
        continue;
      unsigned kind = statements[i + 1].marks.rsb_span;
      if (kind == statements[i].marks.rsb_span)
        continue;

      /* A label of the record must be assembled exactly once.  */
      struct text_buffer *lines = &writer->edits[i].lines;
      if (statements[i].depth)
        refuse (writer, i, "in a block needs seses-as");
      else if (kind)
        start = record_begin_overlay (writer->range, lines);
      else if (open_kind)
        record_end_overlay (writer->range, start, open_kind, lines);
      open_kind = statements[i].depth ? 0 : kind;
    }
  if (open_kind)
    refuse (writer, part->end_slot, "does not end in its section");
}
