/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Two kinds of site have no room for their fence, and are too common to leave
   as gaps.  Each keeps its size, and control goes another way.

   In a stub, a return becomes a jump to a whole return sequence at the end of
   the text.  A call through a pointer, which is to become a direct call, is
   passed by for as long as it has not been patched:

           cmpb  $0xff, 1f(%rip)         Still `call *'?
           jne   1f
           mov   hook(%rip), %r11
           call  *%r11
           jmp   2f
       1:  call  *hook(%rip)
       2:

   Each step there has a fence ahead of it.  */

#include "text/patching/patching.h"

#include <stdlib.h>

#include "support/memory.h"
#include "text/listing/sequel.h"

static void
give_detour (struct item *item, enum detour detour)
{
  item->patch.detour = detour;
  item->instruction.gap = NO_GAP;
  item->instruction.facts.traits
      &= ~(unsigned)(INSN_INDIRECT | INSN_LOADS | INSN_WANTS_LFENCE);
}

/* Whether code can be added behind PART, where nothing runs or leads.  */
static bool
has_dead_end (const struct listing *listing, const struct part *part)
{
  if (listing->statements[part->end_slot].depth)
    return false;
  for (size_t i = part->end_item; i-- > part->first_item;)
    {
      const struct item *item = &listing->items[i];
      if (item->kind == ITEM_DATA && !item->has_label)
        continue;
      if (!falls_through (&item->instruction.facts))
        return item->kind == ITEM_INSTRUCTION;
      if (item->has_label || item->instruction.facts.control != CONTROL_NEXT)
        break;
    }
  return false;
}

/* Whether a long jump can stand in the place of the return ITEM.  Linux pads a
   bare `ret' in a stub to that length, since it patches one into the other. */
static bool
has_room_for_jump (const struct listing *listing, const struct item *item)
{
  if (item->patch.names_return_thunk)
    return !listing->machine_code || item->size == LONG_JUMP_BYTES;
  if (!listing->fragment->policy.is_kernel
      || !slice_is (item->instruction.body, "ret")
      || item + LONG_JUMP_BYTES > listing->items + item->routine_end)
    return false;
  for (const struct item *next = item + 1; next < item + LONG_JUMP_BYTES;
       next++)
    if (!slice_is_any (next->instruction.body, "int3 nop") || next->has_label
        || next->instruction.prefixes || next->padding_slot != NO_INDEX
        || listing->statements[next->first].source.kind
               != STATEMENT_INSTRUCTION)
      return false;
  return true;
}

static void
take_return (const struct listing *listing, struct item *item)
{
  if (!item->layout.is_in_stub
      || item->instruction.facts.control != CONTROL_RETURN
      || item->instruction.prefixes || listing->statements[item->first].depth
      || item->patch.role != NOT_PATCHED || !has_room_for_jump (listing, item)
      || (stops_straight_lines (&listing->fragment->policy)
          && !sequel_of (listing, item).stops)
      || !has_dead_end (listing, part_of (listing, item)))
    return;
  give_detour (item, DETOUR_TO_RETURN);
  item->instruction.facts.control = CONTROL_STOP;
  item->instruction.facts.sensitive |= CELL_BIT (CELL_RSP);

  /* The part will end with that return, so nothing runs off its end.  objtool
     would warn of a fence there as unreachable.  */
  struct item *end = &listing->items[part_of (listing, item)->end_item - 1];
  end->instruction.facts = empty_facts ();
  end->instruction.facts.traits = INSN_PHANTOM | INSN_PINNED;
}

/* Whether the replacement of PATCH surely starts with another byte than an
   indirect call does.  One with no code becomes nops, or a direct call.  */
static bool
changes_first_byte (const struct listing *listing, const struct patch *patch)
{
  const struct item *first = &listing->items[patch->first];
  const struct instruction *instruction = &first->instruction;
  if (patch->first == patch->end)
    return true;
  if (first->patch.is_tangled || !instruction->body.length
      || instruction->gap != NO_GAP
      || (instruction->facts.traits & INSN_INDIRECT))
    return false;
  return slice_starts (instruction->body, "pushf")
         || !slice_starts_any (instruction->body, "inc dec push");
}

static bool
is_call_through_variable (const struct listing *listing,
                          const struct item *site)
{
  const struct instruction *call = &site->instruction;
  const struct listed_statement *statement = &listing->statements[site->first];
  for (const struct item *rest = site + 1;
       rest->patch.role == IN_SITE
       && rest->patch.variant == site->patch.variant;
       rest++)
    if (!slice_starts (rest->instruction.body, "nop"))
      return false;
  return call->gap == GAP_BRANCH_THROUGH_MEMORY && !call->prefixes
         && call->facts.control == CONTROL_CALL && !site->patch.is_tangled
         && statement->dialect.is_64_bit && !statement->dialect.intel
         && slice_contains (call->operand, "(%rip)") && !site->layout.is_frozen
         && site->guard_slot <= site->first && !site->labels.site_span
         && site->padding_slot == NO_INDEX;
}

/* What an asm statement overwrites is free at its first instruction.  */
static cell_set
free_registers (const struct listing *listing, const struct item *site)
{
  const struct fragment *fragment = listing->fragment;
  cell_set marked = listing->statements[site->first].marks.scratch;
  if (marked || fragment->scratch)
    return marked ? marked : fragment->scratch;
  for (const struct item *item = listing->items; item < site; item++)
    if (item->end > item->first && item->kind != ITEM_PLACE
        && !(item->instruction.facts.traits & INSN_PHANTOM))
      return 0;
  return part_of (listing, site) == listing->parts
                 && !(site->label_uses & (USE_JUMPED_TO | USE_CALLED))
             ? fragment->overwritten & SCRATCH_CELLS
             : 0;
}

static void
take_static_calls (struct listing *listing)
{
  const struct patch *end = listing->patches + listing->patch_count;
  bool *has_other = allocate (listing->item_count, sizeof *has_other);
  for (const struct patch *patch = listing->patches; patch < end; patch++)
    has_other[patch->site] |= !changes_first_byte (listing, patch);
  for (const struct patch *patch = listing->patches; patch < end; patch++)
    {
      struct item *site = &listing->items[patch->site];
      if (has_other[patch->site] || !is_call_through_variable (listing, site))
        continue;
      cell_set registers = free_registers (listing, site);
      if (!registers)
        continue;
      site->instruction.scratch = (enum cell)__builtin_ctzll (registers);
      give_detour (site, DETOUR_UNTIL_PATCHED);
    }
  free (has_other);
}

void
plan_detours (struct listing *listing)
{
  const struct policy *policy = &listing->fragment->policy;
  if (!policy->cfi)
    return;
  for (size_t i = 0; i < listing->item_count; i++)
    take_return (listing, &listing->items[i]);
  if (listing->patch_count)
    take_static_calls (listing);
}
