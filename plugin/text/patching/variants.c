/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Has the core judge each variant of a site as it stands, and sums them up as
   one instruction for the placement of the code around.  That instruction
   needs safe what any variant does, and leaves unsafe what any may.  It is
   never a barrier, since a barrier can be patched out.

   Where no guard around the site will do, fences go inside a variant, if that
   is elastic.  A kernel's macros work out the lengths in the table and the
   fill of the site from labels, so they follow the code.  The assembler is
   asked whether they still fit.  */

#include "text/patching/patching.h"

#include <stdlib.h>

#include "core/place/place.h"
#include "support/memory.h"
#include "text/bytes/machine_code.h"
#include "text/listing/sequel.h"

#define RSP CELL_BIT (CELL_RSP)

struct summary
{
  struct insn_facts facts;
  bool falls_through;
  bool is_unmet;
};

/* The item after the variant that starts at FIRST.  */
static size_t
end_of_variant (const struct listing *listing, size_t first)
{
  size_t end = first;
  while (listing->items[end].patch.role != NOT_PATCHED
         && listing->items[end].patch.variant == first)
    end++;
  return end;
}

void
freeze_variants (struct freezer *freezer)
{
  struct listing *listing = freezer->listing;
  struct item *items = listing->items;
  bool may_grow = listing->fragment->policy.is_kernel && listing->machine_code
                  && listing->machine_code->has_bound;
  for (size_t first = 0, end; first < listing->item_count; first = end)
    {
      end = end_of_variant (listing, first);
      if (end == first)
        end++;
      else if (may_grow
               && (items[end - 1].patch.is_fill
                   || items[first].patch.role == IN_REPLACEMENT))
        for (size_t i = first; i < end; i++)
          {
            items[i].patch.is_elastic = !items[i].layout.keeps_size;
            items[i].layout.keeps_size = true;
          }
      else if (!items[end - 1].patch.is_fill)
        freeze_between (freezer, first, end);
      else
        /* The fill and the table follow a short jump that has to grow, so the
           way to its target can be hardened.  */
        for (size_t i = first; i < end; i++)
          {
            items[i].layout.keeps_size = true;
            items[i].layout.is_frozen |= i > first;
          }
    }
}

/* The facts of the items from FIRST up to END, between two phantoms for the
   start and the end of the site.  */
static struct insn_facts *
facts_of_variant (const struct listing *listing, size_t first, size_t end)
{
  size_t count = end - first + 2;
  struct insn_facts *insns = allocate (count, sizeof *insns);
  for (size_t i = 0; i < count; i++)
    {
      insns[i] = empty_facts ();
      insns[i].traits = INSN_PHANTOM;
    }
  for (size_t i = first; i < end; i++)
    {
      const struct item *item = &listing->items[i];
      struct insn_facts *insn = &insns[i - first + 1];
      *insn = item->instruction.facts;
      insn->target = NO_TARGET;
      if (insn->control != CONTROL_CALL && stays_in_variant (listing, item))
        insn->target
            = listing->statements[item->target_label].item - first + 1;
      if (item->labels.leaves_unseen)
        insn->traits |= INSN_LEAVES_UNSEEN;
    }

  /* What comes from outside to the start passes the guards of the site.  */
  insns[1].entry_unsafe = 0;
  for (size_t i = 0; i < count; i++)
    {
      insns[i].traits |= INSN_PINNED | INSN_NO_TAIL | INSN_NO_STUB;
      insns[i].frequency = 1;
    }
  return insns;
}

static bool
reaches_end (const struct code *code)
{
  bool *is_target = allocate (code->count, sizeof *is_target);
  bool is_reached = true;
  for (size_t i = 0; i + 1 < code->count; i++)
    {
      const struct insn_facts *insn = &code->insns[i];
      if (insn->target != NO_TARGET)
        is_target[insn->target] = true;
      is_reached = (is_reached || is_target[i] || insn->entry_unsafe)
                   && falls_through (insn);
    }
  is_reached |= is_target[code->count - 1];
  free (is_target);
  return is_reached;
}

static bool
has_unmet (const struct code *code, const struct placement *placements)
{
  for (size_t i = 0; i < code->count; i++)
    if (placements[i].is_unmet)
      return true;
  return false;
}

/* Add what passes through the variant in registers.  Nothing counts as
   cleared, since another variant may leave it as it was.  */
static void
add_data_flow (struct insn_facts *sum, const struct code *code)
{
  cell_set inputs = 0, written = 0;
  for (size_t i = 0; i < code->count; i++)
    {
      inputs |= code->insns[i].inputs;
      written |= code->insns[i].written;
      sum->traits |= code->insns[i].traits & INSN_SWITCHES_STACK;
    }
  if (written & RSP)
    sum->sensitive |= inputs;
  sum->inputs |= inputs;
  sum->written |= written & ~RSP;
}

static bool
is_elastic (const struct listing *listing, size_t first, size_t end)
{
  for (size_t i = first; i < end; i++)
    if (!listing->items[i].patch.is_elastic)
      return false;
  return true;
}

/* Whether a fence may go ahead of ITEM, in an elastic variant.  A kernel
   adjusts a jump or call that opens a replacement, and may count on its being
   alone there.  A jump within the variant is not sent to the guards of a site.
 */
static bool
has_room_for_fence (const struct listing *listing, const struct item *item)
{
  const struct item *first = &listing->items[item->patch.variant];
  if (first->patch.role == IN_REPLACEMENT
      && (first->patch.names_return_thunk
          || (is_direct_transfer (&first->instruction.facts)
              && !stays_in_variant (listing, first))))
    return false;
  if (item == first)
    return item->instruction.facts.control == CONTROL_RETURN;
  return !(item->instruction.facts.traits & INSN_PINNED)
         && !item->patch.is_fill
         && !(item->labels.has_site
              && (item->label_uses & (USE_JUMPED_TO | USE_CALLED)));
}

/* Place the guards of CODE, and if some rule is unmet then with a fence ahead
   of the site.  INSNS are those of CODE.  Return null if neither will do.  */
static struct placement *
place_variant (const struct code *code, struct insn_facts *insns,
               const struct policy *policy)
{
  const unsigned fence = INSN_BARRIER | INSN_LFENCE;
  for (int attempt = 0; attempt < 2; attempt++)
    {
      insns[0].traits = (insns[0].traits & ~fence) | (attempt ? fence : 0);
      struct placement *placements = place (code, policy);
      if (!has_unmet (code, placements))
        return placements;
      free (placements);
    }
  return NULL;
}

/* The label that starts a variant stays ahead of the guards, since the table
   names it.  Any later label may be a note on the instruction.  */
static void
give_guards (const struct listing *listing, struct item *item,
             const struct placement *placement)
{
  item->patch.variant_fence = placement->before;
  item->patch.has_variant_return = placement->inside == FENCE_RETURN;
  if (item->patch.variant_fence == FENCE_NONE
      && !item->patch.has_variant_return)
    return;
  *listing->machine_code->has_bound = true;
  item->patch.variant_slot = item->guard_slot;
  for (size_t i = item->lead;
       item == &listing->items[item->patch.variant] && i < item->first;
       i = listing->statements[i].next_in_part)
    if (listing->statements[i].uses & USE_PATCHED)
      item->patch.variant_slot = item->labels.site_slot
          = listing->statements[i].next_in_part;
}

static struct placement *
place_within_variant (struct listing *listing, size_t first,
                      const struct code *code, struct insn_facts *insns)
{
  struct item *items = &listing->items[first];
  for (size_t i = 1; i + 1 < code->count; i++)
    if (has_room_for_fence (listing, &items[i - 1]))
      insns[i].traits &= ~(unsigned)INSN_PINNED;
  struct placement *placements
      = place_variant (code, insns, &listing->fragment->policy);
  for (size_t i = 1; placements && i + 1 < code->count; i++)
    give_guards (listing, &items[i - 1], &placements[i]);
  return placements;
}

/* Add the variant from FIRST up to END to the SUMMARY of the site at SITE.  */
static void
add_variant (struct listing *listing, size_t site, size_t first, size_t end,
             struct summary *summary)
{
  const struct policy *policy = &listing->fragment->policy;
  struct insn_facts *insns = facts_of_variant (listing, first, end);
  struct sequel *sequels = allocate (end - first + 2, sizeof *sequels);
  for (size_t i = first; i < end; i++)
    sequels[i - first + 1] = sequel_of (listing, &listing->items[i]);
  struct code code = { .insns = insns,
                       .sequels = sequels,
                       .count = end - first + 2,
                       .has_fixed_unwind_info = true };
  struct placement *placements = place_variant (&code, insns, policy);
  if (!placements && is_elastic (listing, first, end)
      && is_elastic (listing, site, end_of_variant (listing, site)))
    placements = place_within_variant (listing, first, &code, insns);
  if (!placements)
    {
      summary->is_unmet = true;
      placements = place (&code, policy);
    }
  else if (insns[0].traits & INSN_BARRIER)
    summary->facts.traits |= INSN_WANTS_LFENCE;

  summary->facts.sensitive |= placements[0].relied_on;
  add_data_flow (&summary->facts, &code);
  if (reaches_end (&code))
    {
      cell_set unsafe = placements[code.count - 1].unsafe;
      summary->falls_through = true;
      summary->facts.written |= unsafe;
      summary->facts.traits |= unsafe ? INSN_OPAQUE : 0;
    }

  /* A gap that is found by reading has its own cure.  */
  for (size_t i = first; i < end; i++)
    {
      enum gap_kind gap = listing->items[i].instruction.gap;
      summary->is_unmet |= gap != NO_GAP && gap != GAP_ENCODED_BYTES
                           && gap != GAP_UNREADABLE_ASSEMBLY;
    }
  free (placements);
  free (sequels);
  free (insns);
}

/* Leave the items from FIRST up to END with no effect on placement.  */
static void
retire_variant (struct listing *listing, size_t first, size_t end, bool is_gap)
{
  for (size_t i = first; i < end; i++)
    {
      struct instruction *instruction = &listing->items[i].instruction;
      cell_set entry_unsafe = instruction->facts.entry_unsafe;
      if (is_gap)
        instruction->gap = GAP_PATCH_SITE;
      instruction->facts = empty_facts ();
      instruction->facts.entry_unsafe = entry_unsafe;
      instruction->facts.traits = INSN_PINNED | INSN_NO_TAIL;
      if (listing->items[i].patch.role == IN_REPLACEMENT)
        instruction->facts.control = CONTROL_STOP;
    }
}

static void
settle_site (struct listing *listing, size_t first, struct summary *summary)
{
  size_t end = end_of_variant (listing, first);
  struct insn_facts *facts = &listing->items[first].instruction.facts;
  unsigned kept_traits = facts->traits & INSN_LAST_RESORT;
  bool is_pinned = listing->items[first].layout.is_frozen;
  retire_variant (listing, first, end, summary->is_unmet);

  /* As after any gap, nothing is trusted that it may have written.  */
  if (summary->is_unmet)
    {
      summary->facts.written |= ALL_BUT_RSP;
      summary->facts.traits |= INSN_OPAQUE;
    }
  summary->facts.entry_unsafe = facts->entry_unsafe;
  summary->facts.kept = summary->facts.written;
  summary->facts.traits
      |= kept_traits | INSN_NO_TAIL | (is_pinned ? INSN_PINNED : 0);
  *facts = summary->facts;
  if (!summary->falls_through)
    listing->items[end - 1].instruction.facts.control = CONTROL_STOP;
}

/* When the text was read, control seemed to run off the end of a section
   behind a replacement, or behind the fill of a site.  A fence there would be
   dead code.  */
static void
close_dead_ends (struct listing *listing)
{
  for (const struct part *part = listing->parts;
       part < listing->parts + listing->part_count; part++)
    {
      if (part->end_item < part->first_item + 2)
        continue;
      struct item *end = &listing->items[part->end_item - 1];
      if (end[-1].instruction.facts.control == CONTROL_STOP
          && (end[-1].patch.role == IN_REPLACEMENT
              || !(end->label_uses & USE_JUMPED_TO)))
        end->instruction.facts.sensitive &= ~POISON_CELL;
    }
}

static bool
starts_site (const struct listing *listing, size_t index)
{
  return listing->items[index].patch.role == IN_SITE
         && listing->items[index].patch.variant == index;
}

void
merge_variants (struct listing *listing)
{
  if (!listing->patch_count)
    return;
  const struct item *items = listing->items;
  struct summary *summaries
      = allocate (listing->item_count, sizeof *summaries);
  for (size_t i = 0; i < listing->item_count; i++)
    if (starts_site (listing, i))
      {
        summaries[i]
            = (struct summary){ .facts = empty_facts (),
                                .is_unmet = items[i].patch.is_tangled };
        add_variant (listing, i, i, end_of_variant (listing, i),
                     &summaries[i]);
      }

  const struct patch *end = listing->patches + listing->patch_count;
  for (const struct patch *patch = listing->patches; patch < end; patch++)
    {
      size_t site = items[patch->site].patch.variant;
      struct summary *summary = &summaries[site];
      add_variant (listing, site, patch->first, patch->end, summary);
      summary->is_unmet
          |= patch->first < patch->end
             && items[items[patch->first].patch.variant].patch.is_tangled;
    }
  for (const struct patch *patch = listing->patches; patch < end; patch++)
    retire_variant (listing, patch->first, patch->end,
                    summaries[items[patch->site].patch.variant].is_unmet);
  for (size_t i = 0; i < listing->item_count; i++)
    if (starts_site (listing, i))
      settle_site (listing, i, &summaries[i]);
  close_dead_ends (listing);
  free (summaries);
}
