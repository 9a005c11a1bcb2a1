/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A label that the program can see may mean either of its neighbors:

           call  f                         movb  $1, armed(%rip)
   back:   mov   (%rbx), %rcx     window:  mov   (%rax), %rax

   `back' may be the return address, or the load that a fault handler knows.
   `window' may be that too, or open the range that the store has armed.  So
   nothing is put on either side of such a label.  Where the instruction cannot
   do without a guard, the uses of the label may show which side is free.  If
   they do not, the instruction is a gap.  */

#include "text/harden/boundaries.h"

#include "core/place/place.h"

/* The instruction that runs into ITEM with no padding or empty fill between,
   or null.  */
static const struct item *
instruction_before (const struct listing *listing, const struct item *item)
{
  const struct item *first
      = &listing->items[part_of (listing, item)->first_item];
  return item > first && item->fall != FALLS_NEVER
                 && item->padding_slot == NO_INDEX
                 && item[-1].kind == ITEM_INSTRUCTION && item[-1].size
             ? item - 1
             : NULL;
}

/* The label of code that the table entry STEP places on from REFERENCE names,
   or null.  */
static const struct item *
neighbor_in_table (const struct listing *listing,
                   const struct reference *reference, ptrdiff_t step)
{
  size_t index = (size_t)(reference - listing->references + step);
  if (index >= listing->reference_count)
    return NULL;
  const struct reference *other = &listing->references[index];
  bool is_adjacent = other->kind == REFERENCE_DATA
                     && other->statement + 1 - reference->statement <= 2;
  return is_adjacent ? code_at (listing, other->sum.added) : NULL;
}

static bool
is_fixup (const struct item *item)
{
  return item && item->fall == FALLS_NEVER;
}

/* In a table of faults each site is followed by its fixup, which nothing runs
   into.  The end of a range may be too, but follows the start.  */
bool
names_one_instruction (const struct listing *listing,
                       const struct reference *reference)
{
  const struct item *before = neighbor_in_table (listing, reference, -1);
  return listing->fragment->policy.is_kernel
         || (is_fixup (neighbor_in_table (listing, reference, 1))
             && (!before || is_fixup (before)));
}

bool
is_announced (const struct item *item, const struct item *user)
{
  if (!user || (user + 1 != item && user + 2 != item))
    return false;
  const struct insn_facts *store = &item[-1].instruction.facts;
  return (store->traits & INSN_STORES) && !(store->traits & INSN_OPAQUE)
         && (user + 1 == item
             || (user->instruction.facts.written & store->inputs));
}

static bool
follows_call (const struct item *item)
{
  return item->fall == FALLS_FROM_CALL;
}

/* A push arms nothing.  */
static bool
follows_store (const struct item *item)
{
  const struct instruction *previous = &item[-1].instruction;
  return (previous->facts.traits & INSN_STORES)
         && !slice_starts (previous->body, "push");
}

/* Whether no guard further up could serve ITEM.  */
static bool
needs_own_guard (const struct policy *policy, const struct item *item)
{
  const struct level_rules *rules = rules_of (guaranteed_level (policy->mode));
  const struct insn_facts *facts = &item->instruction.facts;
  const struct insn_facts *previous = &item[-1].instruction.facts;
  cell_set unsafe = previous->traits & rules->sources ? previous->written : 0;
  if (previous->control == CONTROL_CALL)
    unsafe = policy->cfi ? rules->after_call : ALL_BUT_RSP;
  if ((unsafe & facts->sensitive) || item->instruction.gap != NO_GAP
      || item->instruction.rewrite == REWRITE_STRING_LOOP
      || (follows_call (item) && facts->control != CONTROL_NEXT))
    return true;
  if (facts->control == CONTROL_RETURN || (facts->traits & INSN_INDIRECT))
    return !needs_only_safe_target (policy, facts);
  return rules->fences_accesses
         && ((facts->traits & (INSN_LOADS | INSN_STORES))
             || facts->control == CONTROL_BRANCH);
}

bool
is_free_of_previous (const struct listing *listing, const struct item *item,
                     unsigned uses)
{
  /* In `end - start + 1' the range takes in the instruction at `end'.  */
  const unsigned inclusive_end
      = USE_IN_DISTANCE | USE_ENDS_RANGE | USE_MEASURED_FROM;
  const struct item *previous = instruction_before (listing, item);
  return !previous || item->patch.role != NOT_PATCHED
         || (uses & inclusive_end) == inclusive_end
         || ((uses & USE_ANNOUNCED) && !(uses & USE_BOUNDS_RANGE)
             && needs_own_guard (&listing->fragment->policy, item))
         || (uses & (USE_DECLARED_SITE | USE_PATCHED | USE_ONE_INSTRUCTION))
         || (listing->fragment->policy.is_kernel
             && (previous->instruction.facts.traits & INSN_OPAQUE));
}

/* Nobody expects a fault at a return or a branch, nor on the stack that a call
   has just used.  */
static bool
is_no_site (const struct item *item)
{
  const struct insn_facts *facts = &item->instruction.facts;
  return facts->control == CONTROL_RETURN || facts->control == CONTROL_BRANCH
         || (follows_call (item) && facts->sensitive == CELL_BIT (CELL_RSP));
}

enum tie
tie_of_label (const struct listing *listing, const struct item *item,
              unsigned uses)
{
  bool bounds_range = uses & USE_BOUNDS_RANGE;
  if (is_free_of_previous (listing, item, uses)
      || !(follows_call (item) || follows_store (item)
           || (bounds_range && (uses & USE_ENDS_RANGE))))
    return TIED_TO_NEXT;
  bool is_return_address = item[-1].flow.return_fate.traits & FATE_COMPARED;
  return needs_own_guard (&listing->fragment->policy, item)
                 && (bounds_range || is_return_address || is_no_site (item))
             ? TIED_TO_PREVIOUS
             : TIED_TO_BOTH;
}
