/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Runs the parts of this folder in order.  */

#include "indirect/indirect.h"

#include "indirect/resolver.h"

#include <stdlib.h>

/* Tables that overlap could otherwise take quadratic time.  */
#define ENTRIES_PER_BYTE 8

void
link_indirect_edges (Program *program)
{
  Resolver resolver = { .program = program };
  FOR_EACH (mapped, program->image.mapped)
    resolver.entry_budget += ENTRIES_PER_BYTE * mapped->section->size;
  link_stated_tables (&resolver);
  find_boundaries (&resolver);
  begin_returns (&resolver);
  resolve_jumps (&resolver);
  report_label_sums (&resolver);
  finish_tables (&resolver);
  hold_stated_labels (&resolver);
  hold_named_addresses (&resolver);
  hold_stored_addresses (&resolver);
  link_returns (&resolver);
  link_labels (&resolver);

  free_tables (&resolver);
  free (resolver.stated.items);
  free (resolver.stated_jumps.items);
  free (resolver.returns);
  free (resolver.boundaries.items);
  free (resolver.explained.items);
  free (resolver.labels.items);
  free (resolver.data_stores.items);
  free (resolver.label_sums.items);
  free (resolver.subtracted.items);
  free (resolver.open_jumps.items);
}
