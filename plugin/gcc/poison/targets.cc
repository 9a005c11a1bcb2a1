/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Decides which targets of indirect jumps check a tag (rule P3).  What is safe
   at all those jumps stays safe at such a target, so any doubt about the ways
   there leaves it a fence.  */

#include "gcc/poison/targets.h"

#include "gcc/poison/handover.h"
#include "gcc/poison/switches.h"

/* Whether the indirect jump at INDEX can hand over a tag.  */
static bool
can_tag (const listing &listing, size_t index)
{
  const poison_facts &poison = listing.poison[index];
  return cfun->machine->indirect_branch_type == indirect_branch_keep
         && REG_P (target_of (listing.entries[index].first))
         && !poison.has_live_flags && !poison.is_busy;
}

static void
track_jump (listing &listing, size_t index)
{
  listing.poison[index].is_table_jump = true;
  listing.facts[index].handover = HANDOVER_REGISTER;
}

/* For each entry, how many ways lead to it, where all tables count as one, and
   so does a label that the program knows.  */
static void
count_ways_in (const listing &listing, vec<unsigned> &ways)
{
  ways.safe_grow_cleared (listing.facts.length () + 1);
  for (size_t i = 0; i < listing.facts.length (); i++)
    {
      const insn_facts &facts = listing.facts[i];
      ways[i] += (facts.traits & INSN_TABLE_TARGET) != 0;
      ways[i] += (facts.traits & INSN_RUN_INTO) != 0;
      ways[i + 1] += falls_through (&facts);
      if (facts.target != NO_TARGET)
        ways[facts.target]++;
    }
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if ((LABEL_P (insn) && LABEL_PRESERVE_P (insn))
        || (NOTE_P (insn) && NOTE_KIND (insn) == NOTE_INSN_DELETED_LABEL))
      if (index_at (listing, insn) != NO_TARGET)
        ways[index_at (listing, insn)]++;
}

/* A stub has no endbr64, so a target that has one must check in place.  */
static void
track_target (listing &listing, size_t index, unsigned ways)
{
  poison_facts &poison = listing.poison[index];
  bool is_pinned = listing.facts[index].traits & INSN_PINNED;
  poison.is_tracked_target
      = !poison.is_cold && !poison.has_live_flags
        && !(listing.facts[index].traits & INSN_ENDS_SECTION)
        && scratch_at (listing, index) && (!is_pinned || ways == 1);
  if (poison.is_tracked_target && is_pinned)
    poison.check = CHECK_TAG;
}

static void
track_table_targets (listing &listing, const vec<unsigned> &ways)
{
  for (size_t i = 0; i < listing.facts.length (); i++)
    if (listing.facts[i].traits & INSN_TABLE_TARGET)
      track_target (listing, i, ways[i]);
  for (size_t jump = 0; jump < listing.entries.length (); jump++)
    {
      const listing_entry &entry = listing.entries[jump];
      rtx_jump_table_data *table;
      if (!entry.last || !tablejump_p (entry.last, NULL, &table))
        continue;
      if (can_tag (listing, jump))
        {
          track_jump (listing, jump);
          continue;
        }
      for (int i = 0; i < GET_NUM_ELEM (table->get_labels ()); i++)
        {
          size_t index = index_at (
              listing, label_ref_label (RTVEC_ELT (table->get_labels (), i)));
          if (index == NO_TARGET)
            continue;
          listing.poison[index].is_tracked_target = false;
          listing.poison[index].check = CHECK_NONE;
        }
    }
}

static bool
is_computed_goto (const listing &listing, size_t index)
{
  const listing_entry &entry = listing.entries[index];
  return entry.kind == ENTRY_INSN
         && (listing.facts[index].traits & INSN_INDIRECT)
         && JUMP_P (entry.first) && !tablejump_p (entry.first, NULL, NULL);
}

/* Whether the function's computed gotos, each with a tag, are all that can
   jump to the labels that it holds.  */
static bool
has_only_tagged_gotos (const listing &listing)
{
  bool has_goto = false;
  for (size_t i = 0; i < listing.entries.length (); i++)
    {
      const listing_entry &entry = listing.entries[i];
      if ((entry.kind == ENTRY_OPAQUE_ASM && !entry.runs_straight)
          || (entry.last && JUMP_P (entry.last) && entry.kind != ENTRY_INSN)
          || (is_computed_goto (listing, i) && !can_tag (listing, i)))
        return false;
      has_goto |= is_computed_goto (listing, i);
    }
  return has_goto && !cfun->has_nonlocal_label && !cfun->calls_setjmp
         && !nonlocal_goto_handler_labels;
}

static void
track_goto_targets (listing &listing, const vec<unsigned> &ways)
{
  for (size_t i = 0; i < listing.entries.length (); i++)
    if (is_computed_goto (listing, i) && can_tag (listing, i))
      track_jump (listing, i);
  if (!has_only_tagged_gotos (listing))
    return;
  for (unsigned i = 0; i < vec_safe_length (forced_labels); i++)
    {
      rtx_insn *label = (*forced_labels)[i];
      size_t index = index_at (listing, label);
      if (index == NO_TARGET || !LABEL_P (label) || !LABEL_PRESERVE_P (label)
          || ways[index] != 1)
        continue;
      track_target (listing, index, 1);
      if (!listing.poison[index].is_tracked_target)
        continue;
      if (!(listing.facts[index].traits & INSN_PINNED))
        listing.facts[index].entry_unsafe = 0;
      listing.facts[index].traits |= INSN_TABLE_TARGET;
    }
}

void
track_jump_targets (listing &listing)
{
  auto_vec<unsigned> ways;
  count_ways_in (listing, ways);
  track_table_targets (listing, ways);
  track_goto_targets (listing, ways);
  choose_index_tags (listing);
}
