/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Tells the core whether a jump or a return has its trap already, and whether
   one can be added without changing what the code does.  */

#include "text/listing/sequel.h"

static bool
is_stopped (const struct item *item)
{
  const struct item *next = item + 1;
  return next->kind == ITEM_INSTRUCTION && next->padding_slot == NO_INDEX
         && next->patch.role == item->patch.role
         && (item->patch.role == NOT_PATCHED
             || next->patch.variant == item->patch.variant)
         && (slice_is_any (next->instruction.body, "int3 ud2")
             || (next->instruction.facts.traits & INSN_BARRIER));
}

/* Whether alignment that is not empty follows, with no label in between.  It
   then shrinks by the byte of a trap, and nothing moves.  */
static bool
is_padded (const struct listing *listing, const struct item *item)
{
  const struct item *next = item + 1;
  if (!listing->machine_code || item->patch.role != NOT_PATCHED
      || next->padding_slot == NO_INDEX
      || next->address <= item->address + (long long)item->size)
    return false;
  for (size_t i = next->lead; i < next->padding_slot;
       i = listing->statements[i].next_in_part)
    if (listing->statements[i].is_label)
      return false;
  return true;
}

/* Whether the program can read how long ITEM is, as from `.long 2f - 1f'.  */
static bool
is_measured (const struct listing *listing, const struct item *item)
{
  const unsigned closes = USE_IN_DISTANCE | USE_ENDS_RANGE;
  for (size_t i = item[1].lead; item->labels.has_site && i < item[1].first;
       i = listing->statements[i].next_in_part)
    if ((listing->statements[i].uses & (closes | USE_BOUNDS_RANGE)) == closes)
      return true;
  return false;
}

/* Whether ITEM jumps over data that has no name.  Other code finds that by
   counting from the jump, as with a header or the arguments behind a call.  */
static bool
hides_data (const struct listing *listing, const struct item *item)
{
  const struct item *next = item + 1;
  return next->kind == ITEM_DATA && !next->has_label
         && code_at (listing, item->target_label) == next + 1
         && (item->fall == FALLS_FROM_CALL
             || (item->label_uses & (USE_VISIBLE | USE_ADDRESS_TAKEN)));
}

/* Whoever knows the address of a jump may patch it into a nop, as for a static
   key.  And code with no name can only be reached from just behind ITEM.  */
static bool
may_go_on (const struct listing *listing, const struct item *item)
{
  const struct item *next = item + 1;
  if (listing->fragment->author == BY_COMPILER)
    return false;
  return (is_direct_transfer (&item->instruction.facts)
          && (item->labels.has_site || (item->label_uses & USE_ADDRESS_TAKEN)))
         || (next->kind == ITEM_INSTRUCTION && !next->has_label
             && next->padding_slot == NO_INDEX && !is_trap (next));
}

struct sequel
sequel_of (const struct listing *listing, const struct item *item)
{
  enum control control = item->instruction.facts.control;
  if (control != CONTROL_JUMP && control != CONTROL_RETURN)
    return (struct sequel){ 0 };
  struct sequel sequel = { is_stopped (item), ROOM_FOR_TRAP };
  if (item->layout.keeps_size || item->patch.role != NOT_PATCHED
      || is_measured (listing, item) || hides_data (listing, item))
    sequel.room = is_padded (listing, item) ? ROOM_FOR_TRAP : NO_ROOM;
  else if (may_go_on (listing, item))
    sequel.room = ROOM_FOR_FENCE;
  return sequel;
}
