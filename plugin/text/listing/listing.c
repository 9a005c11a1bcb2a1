/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Questions about a whole listing, and its release.  */

#include <stdlib.h>

#include "text/listing/symbols.h"

bool
has_unread_text (const struct listing *listing)
{
  for (size_t i = 0; i < listing->statement_count; i++)
    if (listing->statements[i].is_unreadable)
      return true;
  for (size_t i = 0; i < listing->item_count; i++)
    if (listing->items[i].instruction.gap == GAP_UNREADABLE_ASSEMBLY)
      return true;
  return listing->is_partial;
}

void
listing_free (struct listing *listing)
{
  free (listing->blanked);
  buffer_free (&listing->expanded);
  free (listing->statements);
  free (listing->parts);
  symbol_table_free (listing->symbols);
  free (listing->references);
  free (listing->outside_names);
  free (listing->items);
  free (listing->targets);
  free (listing->patches);
}
