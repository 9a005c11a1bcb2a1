/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Routines that each fit one step of their alignment are an array, if nothing
   names one that follows another:

               .balign 16                    C calls `add + 16 * n'.
       add:    add %dl, %al; ret
               .balign 16
       addw:   add %dx, %ax; ret

   An element that might outgrow its step has to keep its size.

   Exported labels at one step from each other are an array too, if one symbol
   spans them all, as with Linux's thunks.  There the assembler is asked
   whether the hardened elements fit, and they keep their size only if not.  */

#include "text/layout/fixed_size.h"

#include "text/bytes/machine_code.h"
#include "text/layout/reach.h"
#include "text/listing/sequel.h"

enum
{
  LONGEST_STEP = 256
};

/* The bytes of the routine at FIRST, or the least that they can be.  */
static size_t
size_of_routine (const struct listing *listing, size_t first)
{
  const struct item *start = &listing->items[first];
  size_t end = end_of_routine (listing, start);
  const struct item *last = &listing->items[end - (end > first)];
  return (size_t)(last->address - start->address) + last->size;
}

static bool
is_element (const struct listing *listing, size_t first)
{
  const struct item *item = &listing->items[first];
  return item->kind == ITEM_INSTRUCTION && item->alignment > 1
         && item->alignment <= LONGEST_STEP
         && size_of_routine (listing, first) <= item->alignment;
}

/* A table of faults may name an instruction of the routine, but not by the
   routine's own name.  */
static bool
is_unnamed (const struct listing *listing, const struct item *item)
{
  const struct fragment *fragment = listing->fragment;
  bool has_name = false;
  for (size_t i = item->lead; i < item->first;
       i = listing->statements[i].next_in_part)
    {
      const struct listed_statement *label = &listing->statements[i];
      if (!label->is_label || !(label->uses & USE_VISIBLE))
        continue;
      if ((label->uses & ~(USE_VISIBLE | USE_FUNCTION))
          || (fragment->is_called && fragment->is_called (label->source.name)))
        return false;
      has_name = true;
    }
  return has_name;
}

/* Of what will be added behind the return ITEM.  */
static size_t
size_of_trap (const struct listing *listing, const struct item *item)
{
  struct sequel sequel = sequel_of (listing, item);
  if (sequel.stops || !stops_straight_lines (&listing->fragment->policy))
    return 0;
  return sequel.room == ROOM_FOR_FENCE ? FENCE_BYTES : 1;
}

/* In straight code each fence serves an instruction of its own.  */
static bool
surely_fits (const struct listing *listing, size_t first, size_t end)
{
  size_t size = size_of_routine (listing, first);
  bool moves_stack = false;
  for (const struct item *item = listing->items + first;
       item < listing->items + end; item++)
    {
      const struct insn_facts *facts = &item->instruction.facts;
      if (facts->control == CONTROL_RETURN)
        size += RETURN_SEQUENCE_BYTES + (moves_stack ? FENCE_BYTES : 0)
                + size_of_trap (listing, item);
      else if (facts->control == CONTROL_STOP)
        continue;
      else if (facts->control != CONTROL_NEXT
               || item->instruction.rewrite != REWRITE_NONE
               || item->instruction.gap != NO_GAP
               || (facts->traits & INSN_OPAQUE))
        return false;
      else if (facts->sensitive || facts->traits & (INSN_LOADS | INSN_STORES))
        size += FENCE_BYTES;
      moves_stack |= (facts->written & CELL_BIT (CELL_RSP)) != 0;
    }
  return listing->machine_code && size <= listing->items[first].alignment;
}

static void
keep_in_step (struct freezer *freezer, size_t first)
{
  size_t end
      = end_of_routine (freezer->listing, &freezer->listing->items[first]);
  if (!surely_fits (freezer->listing, first, end))
    freeze_stub (freezer, first, end);
}

/* The last exported label that names ITEM, or NO_INDEX.  */
static size_t
exported_label (const struct listing *listing, const struct item *item)
{
  size_t label = NO_INDEX;
  for (size_t i = item->lead; i < item->first;
       i = listing->statements[i].next_in_part)
    if (listing->statements[i].source.kind == STATEMENT_LABEL
        && (listing->statements[i].uses & USE_EXPORTED)
        && i > item->last_padding)
      label = i;
  return label;
}

static void
bound_spanned_arrays (struct freezer *freezer)
{
  const struct listing *listing = freezer->listing;
  struct item *items = listing->items;
  size_t last = NO_INDEX;
  for (size_t i = 0; listing->machine_code && i < listing->item_count; i++)
    {
      struct item *item = &items[i];
      if (item->alignment <= 1 || item->alignment > LONGEST_STEP
          || item->fall != FALLS_NEVER
          || exported_label (listing, item) == NO_INDEX)
        continue;
      if (last != NO_INDEX && items[last].routine == item->routine
          && items[last].alignment == item->alignment
          && item->address - items[last].address == (long long)item->alignment)
        {
          if (!listing->machine_code->has_bound)
            freeze_stub (freezer, last, i);
          else
            {
              *listing->machine_code->has_bound = true;
              item->layout.bounded_element
                  = exported_label (listing, items + last) + 1;
            }
        }
      last = i;
    }
}

void
freeze_named_arrays (struct freezer *freezer)
{
  const struct listing *listing = freezer->listing;
  const struct item *items = listing->items;
  bound_spanned_arrays (freezer);
  for (size_t first = 0, next; first < listing->item_count; first = next)
    {
      next = items[first].routine_end;
      if (next < part_of (listing, &items[first])->end_item
          && items[next].alignment == items[first].alignment
          && is_element (listing, first) && is_element (listing, next)
          && is_unnamed (listing, &items[next]))
        {
          keep_in_step (freezer, first);
          keep_in_step (freezer, next);
        }
    }
}
