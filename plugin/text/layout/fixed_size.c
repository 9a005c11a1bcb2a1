/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Bytes that have no name and that nothing runs into can only be reached by
   counting.  So they show that someone counts, though not in this text:

       stub:   ret                       stubs:  .rept 256
               nop; nop; nop; nop                push $n; jmp common
               .size stub, . - stub              .balign 16
                                                 .endr

   The first leaves room for a patch, and the second is an array.  */

#include "text/layout/fixed_size.h"

#include "text/bytes/machine_code.h"
#include "text/layout/reach.h"

static bool
is_nameless (const struct item *item)
{
  return item->kind != ITEM_PLACE && !item->has_label && !item->starts_routine;
}

static bool
is_filler (const struct item *item)
{
  return item->kind == ITEM_DATA || is_trap (item)
         || slice_starts (item->instruction.body, "nop");
}

/* Whether the routine from FIRST up to END ends in filler that is never run.
   Bytes count only within a .size, since a table may follow any routine. Those
   that could not be decoded may hold the last jump and its filler alike.  */
static bool
has_room_for_patch (const struct listing *listing, size_t first, size_t end)
{
  const struct item *items = listing->items;
  bool is_sized = items[end].ends_size, has_room = false;
  if (is_sized && end > first
      && items[end - 1].instruction.gap == GAP_ENCODED_BYTES)
    return true;
  for (size_t i = end; i-- > first + 1;)
    {
      bool is_bytes
          = emits_bytes (listing->statements[items[i].first].directive);
      enum control own = items[i].instruction.facts.control;
      if (!(is_bytes || is_filler (&items[i])) || !is_nameless (&items[i])
          || items[i].alignment || items[i].patch.role != NOT_PATCHED
          || own == CONTROL_RETURN || own == CONTROL_JUMP)
        return false;
      /* Generators leave a dead return after a jump, and write it as bytes. */
      if (items[i].kind == ITEM_DATA && listing->machine_code
          && looks_like_code (listing, items[i].first))
        return false;
      has_room |= !is_trap (&items[i]) && (is_sized || !is_bytes);
      enum control control = items[i - 1].instruction.facts.control;
      if (control == CONTROL_RETURN || control == CONTROL_JUMP)
        return has_room;
    }
  return false;
}

static bool
starts_hidden_block (const struct item *item)
{
  return is_nameless (item) && item->fall == FALLS_NEVER && !is_filler (item)
         && !item->instruction.facts.entry_unsafe;
}

/* Whether the items from FIRST up to SECOND are repeated, as to their kind of
   control, from SECOND on.  */
static bool
is_repeated (const struct item *items, size_t first, size_t second, size_t end)
{
  size_t length = second - first;
  if (length > end - second)
    return false;
  for (size_t i = 0; i < length; i++)
    if (items[first + i].instruction.facts.control
        != items[second + i].instruction.facts.control)
      return false;
  return true;
}

/* Freeze from each label that other code may know to the last hidden block
   that looks like the next element of an array.  */
static void
freeze_arrays (struct freezer *freezer, size_t first, size_t end)
{
  struct listing *listing = freezer->listing;
  struct item *items = listing->items;
  size_t array = NO_INDEX, block = first;
  for (size_t i = first; i < end; i++)
    if (items[i].label_uses & (USE_VISIBLE | USE_ADDRESS_TAKEN))
      array = block = i;
    else if (starts_hidden_block (&items[i]))
      {
        if (array != NO_INDEX
            && (items[i].alignment > 1
                || (i - block > 1 && is_repeated (items, block, i, end))))
          {
            size_t last = i + 1;
            while (last < end && items[last].fall != FALLS_NEVER)
              last++;
            freeze_between (freezer, array, last);
            items[array].layout.is_frozen = true;
          }
        block = i;
      }
}

void
freeze_stub (struct freezer *freezer, size_t first, size_t end)
{
  struct item *items = freezer->listing->items;
  freeze_between (freezer, first, end);
  items[first].layout.is_frozen = true;
  for (size_t i = first; i < end; i++)
    items[i].layout.is_in_stub = true;
}

void
freeze_fixed_size_stubs (struct freezer *freezer)
{
  struct listing *listing = freezer->listing;
  for (size_t first = 0; first < listing->item_count;
       first = listing->items[first].routine_end)
    {
      size_t end = end_of_routine (listing, &listing->items[first]);
      if (has_room_for_patch (listing, first, end))
        {
          freeze_stub (freezer, first, end);
          for (size_t i = first; i < end; i++)
            listing->items[i].layout.has_room_for_patch = true;
        }
      freeze_arrays (freezer, first, end);
    }
}
