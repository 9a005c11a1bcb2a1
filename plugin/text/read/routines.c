/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Divides each part into routines, and gives each item its address.

   A routine is the most that arithmetic on an address inside it is taken to
   reach, as an array is in C.  So a boundary is drawn only where it is sure:
   at a function, an exported label or the end of a .size, where nothing runs
   across and no other .size reaches across.  */

#include "text/read/read.h"

#include <stdlib.h>

#include "support/memory.h"
#include "text/bytes/machine_code.h"

/* CHANGE says for each item how many more sized symbols reach over it than
   over the last.  */
static void
note_size (const struct listing *listing, const struct reference *reference,
           int *change)
{
  const struct sum *sum = &reference->sum;
  if (reference->kind != REFERENCE_SIZE || sum->added == NO_INDEX
      || sum->subtracted == NO_INDEX)
    return;
  const struct listed_statement *start = &listing->statements[sum->subtracted];
  const struct listed_statement *end = &listing->statements[sum->added];
  if (start->item == NO_INDEX || start->part != end->part
      || start->item >= end->item || (start->uses & USE_OBJECT))
    return;
  listing->items[end->item].ends_size = true;
  change[start->item + 1]++;
  change[end->item]--;
}

/* A call at the end of a routine is one that does not return.  */
static bool
starts_routine (struct item *item)
{
  unsigned uses = item->label_uses;
  if (item->fall == FALLS_FROM_CALL
      && (item->ends_size || (uses & USE_FUNCTION)
          || ((uses & USE_EXPORTED) && item->alignment)))
    item->fall = FALLS_NEVER;
  return item->fall == FALLS_NEVER
         && (item->ends_size || (uses & (USE_FUNCTION | USE_EXPORTED)));
}

static void
divide_part (struct listing *listing, const struct part *part, int *change)
{
  struct item *items = listing->items;
  int depth = 0;
  for (size_t i = part->first_item; i < part->end_item; i++)
    {
      depth += change[i];
      items[i].starts_routine
          = i == part->first_item || (!depth && starts_routine (&items[i]));
      items[i].routine = items[i].starts_routine ? i : items[i - 1].routine;
    }
  for (size_t i = part->end_item, end = i; i-- > part->first_item;)
    {
      items[i].routine_end = end;
      end = items[i].starts_routine ? i : end;
    }
}

static void
find_addresses (struct listing *listing, const struct part *part)
{
  const struct machine_code *code = listing->machine_code;
  long long address = 0;
  for (size_t i = part->first_item; i < part->end_item; i++)
    {
      struct item *item = &listing->items[i];
      if (code)
        {
          address = -(long long)code->probes[item->first].bytes.length;
          item->size = probed_bytes (code, item->first, item->end).length;
        }
      item->address = address;
      address += (long long)item->size;
    }
}

void
find_routines (struct listing *listing)
{
  int *change = allocate (listing->item_count, sizeof *change);
  for (size_t i = 0; i < listing->reference_count; i++)
    note_size (listing, &listing->references[i], change);
  for (size_t i = 0; i < listing->part_count; i++)
    {
      divide_part (listing, &listing->parts[i], change);
      find_addresses (listing, &listing->parts[i]);
    }
  free (change);
}
