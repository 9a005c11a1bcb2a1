/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finds the code whose meaning depends on its distances in bytes: `jmp .+5',
   `label+3', a jump to base + 8 * n, a return address that is stepped over an
   instruction, or a size that the assembler tests.  That code is frozen, and
   what it then lacks is a gap.  */

#include <string.h>

#include "text/bytes/machine_code.h"
#include "text/harden/harden.h"
#include "text/layout/fixed_size.h"
#include "text/layout/reach.h"
#include "text/patching/patching.h"

enum
{
  /* A number this large that is added to a label moves it to another address
     space or packs a second field, and leads to no other instruction.  */
  MAX_OFFSET = 1 << 24
};

static bool
is_rigid (const struct listing *listing, const struct reference *reference)
{
  const struct listed_statement *user
      = &listing->statements[reference->statement];
  if (reference->kind == REFERENCE_SIZE || reference->kind == REFERENCE_ALIAS)
    return false;
  return reference->kind == REFERENCE_LAYOUT
         || (reference->sum.traits & SUM_COMPLEX)
         || (user->directive == DIRECTIVE_INTEGERS
             && integer_size (user->source.name) == 1);
}

/* A distance follows the code as it grows.  That is right unless it has to fit
   a byte, steers the assembler, or is scaled.  Return whether it was so.  */
static bool
freeze_distance (struct freezer *freezer, const struct reference *reference)
{
  struct listing *listing = freezer->listing;
  size_t from = reference->sum.subtracted, to = reference->sum.added;
  if (from == NO_INDEX || !is_rigid (listing, reference)
      || listing->statements[from].part != listing->statements[to].part
      || listing->statements[from].item == NO_INDEX)
    return false;
  if (from > to)
    {
      from = to;
      to = reference->sum.subtracted;
    }
  struct listed_statement *start = &listing->statements[from];
  struct listed_statement *end = &listing->statements[to];
  struct item *first = &listing->items[start->item],
              *last = &listing->items[end->item];
  if (first == last)
    return true;
  freeze_between (freezer, start->item, end->item);
  start->uses |= USE_MEASURED_FROM;
  end->uses |= USE_MEASURED_TO;
  first->layout.is_frozen |= !start->is_label;
  last->layout.is_frozen
      |= !end->is_label && to >= last->first && last->end > last->first;
  last->layout.is_measured_to |= last->padding_slot < to;
  return true;
}

/* A branch that is written with a distance can be given no other target, and
   masks after it might lie on its taken edge.  */
static void
keep_as_written (struct item *item)
{
  item->instruction.facts.traits |= INSN_NO_STUB | INSN_NO_MASK;
  if (item->instruction.rewrite == REWRITE_SHORT_BRANCH)
    item->instruction.rewrite = REWRITE_NONE;
}

/* What is added to the place of REFERENCE when it is assembled.  */
static long long
offset_of (const struct listing *listing, const struct reference *reference)
{
  const struct sum *sum = &reference->sum;
  const struct item *user = user_of (listing, reference);
  bool is_displacement = user && reference->kind == REFERENCE_DATA
                         && sum->subtracted == reference->statement;
  if (is_displacement || sum->constant >= MAX_OFFSET
      || sum->constant < -MAX_OFFSET)
    return 0;

  /* `label - . - 4' counts from the end of its own field.  */
  return sum->subtracted == reference->statement && sum->constant == -4
             ? 0
             : sum->constant;
}

static int32_t
moved (int32_t bound, long long offset)
{
  long long sum = bound + offset;
  return bound == FAR_BELOW || sum <= FAR_BELOW   ? FAR_BELOW
         : bound == FAR_ABOVE || sum >= FAR_ABOVE ? FAR_ABOVE
                                                  : (int32_t)sum;
}

/* Other code may jump to an address that it is given.  */
static enum reach_purpose
purpose_of (struct fate fate)
{
  return (fate.traits & FATE_JUMPED_TO)
                 || ((fate.traits & FATE_ESCAPES) && fate.stride)
             ? REACH_JUMPED_TO
             : REACH_NAMED;
}

/* Each use of a name sees through it, so its definition counts only if other
   code can use it too.  A size that is a distance follows the code.  */
static bool
has_own_effect (const struct listing *listing,
                const struct reference *reference)
{
  if (reference->kind != REFERENCE_ALIAS && reference->kind != REFERENCE_SIZE)
    return true;
  return reference->sum.subtracted == NO_INDEX
         && (reference->kind == REFERENCE_SIZE
             || (listing->statements[reference->statement].uses
                 & USE_VISIBLE));
}

static bool
is_name_of_entry (const struct listing *listing, const struct reference *alias)
{
  unsigned uses = listing->statements[alias->statement].uses;
  if (uses & (USE_FUNCTION | USE_DECLARED_ENTRY))
    return true;

  /* Its uses were put down to the place that it counts from.  */
  return !(uses & USE_EXPORTED)
         && (listing->statements[alias->sum.added].uses
             & (USE_JUMPED_TO | USE_CALLED));
}

/* `.org start + 64' and `.skip 64 - (. - start)' fill up what the code before
   them leaves.  A kernel may patch that room.  */
static bool
pads_to_size (const struct listing *listing, const struct reference *reference)
{
  const struct sum *sum = &reference->sum;
  const struct listed_statement *fill
      = &listing->statements[reference->statement];
  bool ends_here
      = slice_is (fill->source.name, ".org")
            ? sum->subtracted == NO_INDEX
            : sum->subtracted != NO_INDEX
                  && listing->statements[sum->subtracted].item == fill->item;
  return ends_here && !(sum->traits & SUM_COMPLEX)
         && sum->added < reference->statement
         && listing->items[fill->item].kind == ITEM_DATA
         && !listing->fragment->policy.is_kernel;
}

/* A comparison gives 0 or -1, so a fill of `(...) != 0' emits nothing.  */
static bool
counts_by_comparison (struct slice count)
{
  size_t tail = strlen (") != 0");
  return count.length > tail && slice_at (count, 0) == '('
         && slice_is (slice_after (count, count.length - tail), ") != 0");
}

/* Whether REFERENCE is in the count of a fill that moves no code, and asks
   only that the count not be negative.  The assembler will judge that.  */
static bool
is_only_bound (const struct listing *listing,
               const struct reference *reference)
{
  const struct listed_statement *fill
      = &listing->statements[reference->statement];
  if (!listing->machine_code || !listing->machine_code->has_bound
      || fill->directive != DIRECTIVE_FILL || reference->sum.added == NO_INDEX
      || listing->statements[reference->sum.added].item == NO_INDEX)
    return false;
  bool is_bound = listing->parts[fill->part].use != SECTION_CODE
                  || counts_by_comparison (fill->source.arguments)
                  || pads_to_size (listing, reference);
  *listing->machine_code->has_bound |= is_bound;
  return is_bound;
}

static void
survey_reference (struct freezer *freezer, const struct reference *reference)
{
  struct listing *listing = freezer->listing;
  const struct sum *sum = &reference->sum;
  struct item *item = code_at (listing, sum->added);
  if (sum->added == NO_INDEX || freeze_distance (freezer, reference) || !item
      || !has_own_effect (listing, reference))
    return;

  long long offset = offset_of (listing, reference);
  struct reach reach = { .item = item,
                         .label = sum->added,
                         .user = user_of (listing, reference),
                         .purpose = purpose_of (reference->fate),
                         .low = moved (reference->fate.low, offset),
                         .high = moved (reference->fate.high, offset),
                         .stride = reference->fate.stride };
  reach.is_own_address
      = reach.user == item && sum->added == reference->statement;
  if (reach.is_own_address && reference->kind == REFERENCE_TRANSFER)
    keep_as_written (item);
  if (reference->kind == REFERENCE_SIZE || reference->kind == REFERENCE_LAYOUT)
    reach.purpose = REACH_MEASURED;
  if (reference->kind == REFERENCE_ALIAS
      && is_name_of_entry (listing, reference))
    reach.purpose = REACH_JUMPED_TO;
  if (sum->traits & SUM_COMPLEX)
    {
      reach.low = FAR_BELOW;
      reach.high = FAR_ABOVE;
      reach.stride = 1;
    }

  /* The label after a table is also that of the code after it.  */
  bool is_into_table = offset < 0 && reach.purpose != REACH_JUMPED_TO
                       && item > listing->items && item[-1].kind == ITEM_DATA;
  if ((reach.low || reach.high) && !is_into_table)
    freeze_reach (freezer, &reach);
  else if (reach.is_own_address && reach.purpose == REACH_JUMPED_TO)
    {
      item->layout.is_frozen = true;
      enter_item (item);
    }
}

/* `call 1f; int3; 1:' is there for the return stack buffer.  Its address is
   left on the stack, where a loop of them makes it seem to be any word.  */
static bool
is_rsb_entry (const struct listing *listing, const struct item *call)
{
  unsigned real_uses = FATE_JUMPED_TO | FATE_JUMPED_PAST | FATE_ACCESSED;
  return !(call->flow.return_fate.traits & real_uses)
         && slice_is (call[1].instruction.body, "int3")
         && code_at (listing, call->target_label) == call + 2;
}

/* A callee may read what follows the call, or step over it.  */
static void
survey_return (struct freezer *freezer, struct item *call)
{
  struct fate fate = call->flow.return_fate;
  if ((fate.traits & FATE_JUMPED_TO) && !(fate.traits & FATE_JUMPED_PAST)
      && call[1].kind == ITEM_DATA)
    set_gap (call, GAP_ENCODED_BYTES);
  if ((!fate.low && !fate.high && !(fate.traits & FATE_ACCESSED))
      || is_rsb_entry (freezer->listing, call))
    return;
  struct reach reach = { .item = call + 1,
                         .label = NO_INDEX,
                         .purpose = purpose_of (fate),
                         .low = fate.low,
                         .high = fate.high,
                         .stride = fate.stride };
  if (!(fate.traits & (FATE_JUMPED_PAST | FATE_ACCESSED)) && !fate.high)
    reach.purpose = REACH_MEASURED;
  call->instruction.facts.traits |= INSN_NO_TAIL;
  call[1].layout.is_frozen
      |= (fate.traits & FATE_ACCESSED) && fate.high >= 0 && !fate.low;
  freeze_reach (freezer, &reach);
}

static void
survey_item (struct freezer *freezer, struct item *item)
{
  struct listing *listing = freezer->listing;
  size_t end = end_of_routine (listing, item);

  /* Whoever has fenced bytes by hand answers for where they jump.  */
  if (item->bytes.may_jump_anywhere
      && !listing->statements[item->first].marks.is_fenced_by_hand)
    {
      listing->items[item->routine].bytes.holds_jumping_bytes = true;
      freeze_between (freezer, item->routine, end);
      enter_between (freezer, (size_t)(item - listing->items) + 1, end + 1);
    }
  if (item->bytes.overlap)
    {
      int32_t end = moved (0, (long long)(item->size + item->bytes.overlap));
      freeze_reach (freezer, &(struct reach){ .item = item,
                                              .label = item->first,
                                              .is_own_address = true,
                                              .user = item,
                                              .purpose = REACH_JUMPED_TO,
                                              .low = end,
                                              .high = end });
    }
  if (item->bytes.has_encoded_reach)
    {
      int32_t offset = moved (0, item->bytes.encoded_reach);
      keep_as_written (item);
      freeze_reach (
          freezer, &(struct reach){
                       .item = item,
                       .label = item->first,
                       .is_own_address = true,
                       .user = item,
                       .purpose = is_direct_transfer (&item->instruction.facts)
                                      ? REACH_JUMPED_TO
                                      : REACH_NAMED,
                       .low = offset,
                       .high = offset });
    }
  survey_return (freezer, item);
  if (item->flow.is_computed_jump)
    set_gap (item, GAP_FIXED_LAYOUT);
}

void
find_fixed_layout (struct listing *listing)
{
  struct freezer freezer = new_freezer (listing);
  for (size_t i = 0; i < listing->reference_count; i++)
    if (!listing->references[i].is_for_patch
        && !is_only_bound (listing, &listing->references[i]))
      survey_reference (&freezer, &listing->references[i]);
  for (size_t i = 0; i < listing->item_count; i++)
    survey_item (&freezer, &listing->items[i]);
  freeze_variants (&freezer);
  freeze_fixed_size_stubs (&freezer);
  freeze_named_arrays (&freezer);
  finish_freezing (&freezer);
}
