/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A routine is local if nothing names it but direct calls and jumps in its own
   section.  Placement follows the jumps, and whatever runs into the routine
   from above, so only the calls have to be told.  */

#include "text/harden/needs.h"

#include <stdlib.h>

#include "core/place/needs.h"
#include "support/memory.h"

#define LOCAL_USES (USE_VISIBLE | USE_FUNCTION | USE_CALLED | USE_JUMPED_TO)

/* Whether control may get about the routine at FIRST by arithmetic.  */
static bool
has_unseen_jumps (const struct item *items, size_t first)
{
  for (size_t i = first; i < items[first].routine_end; i++)
    {
      const struct insn_facts *facts = &items[i].instruction.facts;
      if (items[i].flow.is_computed_jump || items[i].bytes.may_jump_anywhere
          || items[i].bytes.has_encoded_reach || items[i].layout.is_frozen
          || (facts->control == CONTROL_JUMP
              && (facts->traits & INSN_INDIRECT)))
        return true;
    }
  return false;
}

/* The linker may put anything ahead of a section, so the first routine does
   not count.  Nor does one that only traps and padding precede.  */
static bool
looks_local (const struct listing *listing, const struct part *part,
             size_t index)
{
  const struct item *item = &listing->items[index];
  return item->starts_routine && index > part->first_item
         && !falls_through (&item[-1].instruction.facts)
         && (item->label_uses & USE_FUNCTION)
         && (item->label_uses & USE_CALLED)
         && !(item->label_uses & ~LOCAL_USES) && !item->labels.has_site
         && !slice_starts (item->instruction.body, "endbr")
         && !has_unseen_jumps (listing->items, index);
}

static bool
is_followed (const struct listing *listing, const struct part *part,
             const struct reference *reference)
{
  const struct item *user = user_of (listing, reference);
  return reference->kind == REFERENCE_TRANSFER && user
         && part_of (listing, user) == part
         && user->target_label == reference->sum.added;
}

/* The item of PART at the label PLACE, counted from the first, or NO_INDEX. */
static size_t
index_in (const struct listing *listing, const struct part *part, size_t place)
{
  size_t item = place == NO_INDEX ? NO_INDEX : listing->statements[place].item;
  return item >= part->first_item && item < part->end_item
             ? item - part->first_item
             : NO_INDEX;
}

static size_t
find_local_functions (const struct listing *listing, const struct part *part,
                      struct local_function *functions)
{
  size_t items = part->end_item - part->first_item, count = 0;
  bool *is_held = allocate (items, sizeof *is_held);
  size_t i = part->first_item;
  while (i < part->end_item && !looks_local (listing, part, i))
    i++;
  for (size_t j = 0; i < part->end_item && j < listing->reference_count; j++)
    {
      const struct reference *reference = &listing->references[j];
      size_t added = index_in (listing, part, reference->sum.added);
      size_t subtracted = index_in (listing, part, reference->sum.subtracted);
      if (reference->kind == REFERENCE_SIZE
          || is_followed (listing, part, reference))
        continue;
      if (added != NO_INDEX)
        is_held[added] = true;
      if (subtracted != NO_INDEX)
        is_held[subtracted] = true;
    }
  for (; i < part->end_item; i++)
    if (!is_held[i - part->first_item] && looks_local (listing, part, i))
      functions[count++] = (struct local_function){
        i - part->first_item, listing->items[i].routine_end - part->first_item,
        GENERAL_CELLS, 0
      };
  free (is_held);
  return count;
}

void
add_needs (const struct listing *listing, const struct part *part,
           const struct code *code, struct insn_facts *insns)
{
  const struct fragment *fragment = listing->fragment;
  if (code->has_unseen_edges || part->has_blocks
      || !may_have_needs (&fragment->policy))
    return;
  struct local_function *functions = allocate (code->count, sizeof *functions);
  size_t count = find_local_functions (listing, part, functions);
  if (count && has_unread_text (listing))
    count = 0;
  choose_needs (code, &fragment->policy, functions, count);

  cell_set *needs = allocate (code->count, sizeof *needs);
  for (size_t i = 0; i < count; i++)
    {
      needs[functions[i].entry] = functions[i].needs;
      insns[functions[i].entry].entry_unsafe &= ~functions[i].needs;
    }
  for (size_t i = 0; i < code->count; i++)
    {
      size_t callee = index_in (
          listing, part, listing->items[part->first_item + i].target_label);
      if (insns[i].control == CONTROL_CALL && callee != NO_INDEX)
        insns[i].sensitive |= needs[callee];
    }
  free (needs);
  free (functions);
}
