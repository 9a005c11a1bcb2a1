/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Tells the core what it may not touch: frozen code, code that was fenced by
   hand, and instructions that a label must go on naming.  The core then says
   which of them break a rule as they stand.  It also learns here which jumps
   and calls need hand over no poison.  */

#include "text/harden/harden.h"

/* A prefix has had the fence that its instruction cannot have.  */
static bool
is_covered_by_prefix (const struct listing *listing, size_t index)
{
  const struct item *item = &listing->items[index];
  const struct instruction *instruction = &item->instruction;
  bool follows_prefix = index ? item[-1].instruction.form == FORM_PREFIX
                                    && !item[-1].layout.is_frozen
                                    && !item->has_label
                              : instruction->prefixes != 0 && !item->has_label;
  return follows_prefix && instruction->facts.control == CONTROL_NEXT
         && instruction->rewrite == REWRITE_NONE;
}

static void
keep_unchanged (struct item *item)
{
  struct instruction *instruction = &item->instruction;
  instruction->facts.traits |= INSN_NO_STUB;
  if (instruction->rewrite == REWRITE_STRING_LOOP)
    set_gap (item, GAP_FIXED_LAYOUT);
  instruction->rewrite = REWRITE_NONE;
}

static void
pin_item (struct listing *listing, size_t index)
{
  struct item *item = &listing->items[index];
  struct insn_facts *facts = &item->instruction.facts;
  const struct listed_statement *statement = &listing->statements[item->first];
  bool is_last = index + 1 == part_of (listing, item)->end_item;
  if (statement->is_16_bit && item->kind == ITEM_INSTRUCTION)
    {
      item->layout.is_frozen = item->layout.keeps_size = true;
      if (facts->sensitive || facts->control != CONTROL_NEXT
          || (facts->traits & (INSN_LOADS | INSN_STORES)))
        set_gap (item, GAP_UNREADABLE_ASSEMBLY);
    }

  /* A kernel's start-up code has all sizes, and seses-check reads only one. */
  if (listing->fragment->policy.is_kernel && item->kind == ITEM_INSTRUCTION
      && listing->context->is_64_bit_file
      && (statement->is_16_bit || !statement->dialect.is_64_bit))
    set_gap (item,
             statement->is_16_bit ? GAP_UNREADABLE_ASSEMBLY : GAP_OTHER_SIZE);
  item->is_covered = item->layout.is_frozen && !item->layout.keeps_size
                     && is_covered_by_prefix (listing, index);
  if (item->layout.is_frozen && !is_last)
    facts->traits |= INSN_PINNED;
  if (item->labels.is_named_exactly)
    facts->traits |= INSN_LAST_RESORT;

  /* A site on a short branch stays on that branch when it gets more reach.  */
  if (item->layout.keeps_size
      || (facts->traits & INSN_PINNED && item->instruction.rewrite)
      || (item->labels.is_named_exactly
          && item->instruction.rewrite != REWRITE_SHORT_BRANCH))
    keep_unchanged (item);
  if (item->layout.keeps_size)
    facts->traits |= INSN_NO_TAIL;
}

/* A guard may still stand ahead of the stretch, where its author left none. */
static void
leave_to_author (struct listing *listing, struct item *item)
{
  if (item + 1 == listing->items + part_of (listing, item)->end_item)
    return;
  bool is_inside
      = item > listing->items
        && listing->statements[item[-1].first].marks.is_fenced_by_hand
        && part_of (listing, item - 1) == part_of (listing, item);
  enum control control = item->instruction.facts.control;
  item->layout.is_frozen |= is_inside || control == CONTROL_RETURN;
  item->layout.keeps_size
      |= item[1].kind != ITEM_PLACE
         && listing->statements[item[1].first].marks.is_fenced_by_hand;
  item->instruction.facts.traits |= INSN_NO_STUB;
  item->instruction.rewrite = REWRITE_NONE;
}

/* Placement has no edges for an indirect jump, which may lead to any switch of
   stacks in its routine.  */
static void
mark_jumps_to_switches (struct listing *listing, struct item *first)
{
  struct item *end = listing->items + first->routine_end;
  unsigned switches = 0;
  for (const struct item *item = first; item < end; item++)
    switches |= item->instruction.facts.traits & INSN_SWITCHES_STACK;
  for (struct item *item = first; switches && item < end; item++)
    if (item->instruction.facts.control == CONTROL_JUMP
        && (item->instruction.facts.traits & INSN_INDIRECT))
      item->instruction.facts.traits |= switches;
}

/* Whether ITEM surely goes to no check of the poison (rule P6).  Text has
   none, and nor has a local label that an asm names, as in `.L5' or `1f'.  The
   linker may put another function in the place of an exported one.  In a
   kernel, which is linked statically, that takes a weak symbol.  Its call of a
   tracer has to come first in a function, and leads to assembly.  */
static bool
avoids_checks (const struct listing *listing, const struct item *item)
{
  if (!is_direct_transfer (&item->instruction.facts))
    return listing->fragment->policy.is_kernel && is_trap (item);
  if (item->target_label != NO_INDEX)
    return !(
        listing->statements[item->target_label].uses
        & (listing->fragment->policy.is_kernel ? USE_WEAK : USE_EXPORTED));
  struct slice name = item->instruction.operand;
  if (calls_tracer (listing, item))
    return true;
  return is_digit (slice_at (name, slice_starts (name, ".l") ? 2 : 0));
}

/* Whether ITEM is the jump of a kernel's stub, which has no room for a fence.
   The stub does nothing else, so its callers' handover goes on with it.  */
static bool
passes_handover_on (const struct listing *listing, const struct item *item)
{
  const struct insn_facts *facts = &item->instruction.facts;
  return listing->fragment->policy.is_kernel && item->layout.is_in_stub
         && item->starts_routine && (item->label_uses & USE_EXPORTED)
         && !(item->label_uses & (USE_JUMPED_TO | USE_CALLED))
         && facts->control == CONTROL_JUMP && is_direct_transfer (facts);
}

void
pin_items (struct listing *listing)
{
  for (size_t i = 0; i < listing->item_count; i++)
    {
      struct item *item = &listing->items[i];
      if (listing->statements[item->first].marks.is_fenced_by_hand)
        leave_to_author (listing, item);
      if (item->starts_routine)
        mark_jumps_to_switches (listing, item);
      pin_item (listing, i);
      if (avoids_checks (listing, item) || passes_handover_on (listing, item))
        item->instruction.facts.handover = HANDOVER_NEEDLESS;
    }
}
