/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A stretch keeps its size only if each jump in it keeps its encoding, and
   each piece of padding its length.  Those depend on code outside the stretch,
   which is then frozen too.  */

#include "text/layout/freeze.h"

#include <stdlib.h>

#include "support/memory.h"

enum
{
  /* Jumps and padding can each freeze more of the other.  If they still do
     after this many rounds, all of the part is frozen.  */
  MAX_ROUNDS = 8
};

static struct item_set
new_item_set (size_t count)
{
  struct item_set set = { allocate (count + 1, sizeof (size_t)) };
  for (size_t i = 0; i <= count; i++)
    set.next_outside[i] = i;
  return set;
}

/* Add to SET the first item from *AT up to END that it lacks, and set *AT to
   that.  Return false if there is none.  */
static bool
add_next (struct item_set set, size_t *at, size_t end)
{
  size_t *next = set.next_outside;
  while (*at < end && next[*at] != *at)
    *at = next[*at] = next[next[*at]];
  if (*at >= end)
    return false;
  next[*at] = *at + 1;
  return true;
}

struct freezer
new_freezer (struct listing *listing)
{
  size_t count = listing->item_count;
  return (struct freezer){ .listing = listing,
                           .sized = new_item_set (count),
                           .joined = new_item_set (count),
                           .entered = new_item_set (count),
                           .reported = new_item_set (count),
                           .jumps = allocate (count, sizeof (size_t)) };
}

/* A jump that is long already stays so, since code only grows.  */
static bool
may_grow (const struct listing *listing, const struct item *item)
{
  return item->target_label != NO_INDEX
         && item->instruction.facts.control != CONTROL_CALL
         && &listing->parts[listing->statements[item->target_label].part]
                == part_of (listing, item)
         && !(listing->machine_code && item->size >= LONG_JUMP_BYTES);
}

void
freeze_between (struct freezer *freezer, size_t first, size_t end)
{
  struct item *items = freezer->listing->items;
  for (size_t i = first; add_next (freezer->sized, &i, end);)
    {
      items[i].layout.keeps_size = true;
      items[i].patch.is_elastic = false;
      if (may_grow (freezer->listing, &items[i]))
        freezer->jumps[freezer->jump_count++] = i;
    }
  for (size_t i = first + 1; add_next (freezer->joined, &i, end);)
    items[i].layout.is_frozen = true;
}

void
enter_between (struct freezer *freezer, size_t first, size_t end)
{
  struct item *items = freezer->listing->items;
  for (size_t i = first; add_next (freezer->entered, &i, end);)
    enter_item (&items[i]);
}

void
report_between (struct freezer *freezer, size_t first, size_t end)
{
  struct item *items = freezer->listing->items;
  for (size_t i = first; add_next (freezer->reported, &i, end);)
    if (items[i].kind == ITEM_INSTRUCTION)
      set_gap (&items[i], GAP_FIXED_LAYOUT);
}

static void
freeze_jump_ranges (struct freezer *freezer)
{
  struct listing *listing = freezer->listing;
  while (freezer->jump_count)
    {
      size_t jump = freezer->jumps[--freezer->jump_count];
      struct listed_statement *label
          = &listing->statements[listing->items[jump].target_label];
      if (label->item > jump)
        freeze_between (freezer, jump, label->item);
      else
        {
          freeze_between (freezer, label->item, jump + 1);
          listing->items[label->item].layout.is_frozen = true;
        }
    }
}

/* Padding after an item that keeps its size keeps its own only if the code
   stays at the same distance from an earlier boundary that is at least as
   coarse. Return whether that froze more.  */
static bool
freeze_to_boundaries (struct freezer *freezer, const struct part *part)
{
  struct item *items = freezer->listing->items;
  bool has_frozen = false;
  unsigned long long needed = 0;
  for (size_t i = part->end_item; i-- > part->first_item;)
    {
      if (needed)
        {
          has_frozen
              |= !items[i].layout.is_frozen || !items[i].layout.keeps_size;
          freeze_between (freezer, i, i + 1);
          items[i].layout.is_frozen = true;
        }
      if (items[i].alignment >= needed)
        needed = i > part->first_item && items[i - 1].layout.keeps_size
                         && (items[i].layout.is_frozen
                             || items[i].layout.is_measured_to)
                         && items[i].alignment > 1
                     ? items[i].alignment
                     : 0;
    }
  return has_frozen;
}

void
finish_freezing (struct freezer *freezer)
{
  const struct listing *listing = freezer->listing;
  freeze_jump_ranges (freezer);
  for (size_t i = 0; i < listing->part_count; i++)
    {
      const struct part *part = &listing->parts[i];
      for (int round = 0; freeze_to_boundaries (freezer, part); round++)
        {
          if (round == MAX_ROUNDS)
            freeze_between (freezer, part->first_item, part->end_item - 1);
          freeze_jump_ranges (freezer);
        }
    }
  free (freezer->sized.next_outside);
  free (freezer->joined.next_outside);
  free (freezer->entered.next_outside);
  free (freezer->reported.next_outside);
  free (freezer->jumps);
}
