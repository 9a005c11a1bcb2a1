/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Walks each code section and groups its statements into items, noting on the
   way whether control gets there, which tells code from data.  */

#include "text/read/read.h"

#include "support/memory.h"
#include "text/read/recognize.h"

static enum reachability
reachability_after (const struct item *item)
{
  const struct insn_facts *facts = &item->instruction.facts;
  if (!falls_through (facts))
    return REACHED_NEVER;
  if (item->bytes.may_be_data)
    return REACHED_AT_TABLE;
  return facts->control == CONTROL_CALL || is_trap (item) ? REACHED_FROM_CALL
                                                          : REACHED_SURELY;
}

/* A handler may go on after int3 or hlt, as a callee does after a call.  */
static enum fall
fall_after (const struct item *item)
{
  const struct insn_facts *facts = &item->instruction.facts;
  if (item->kind == ITEM_PLACE)
    return item->fall;
  if (!falls_through (facts) || item->bytes.may_be_data
      || slice_is (item->instruction.body, "ud2"))
    return FALLS_NEVER;
  return facts->control == CONTROL_CALL || is_trap (item)
                 || slice_starts_any (item->instruction.body, "syscall int")
             ? FALLS_FROM_CALL
             : FALLS_SURELY;
}

static void
start_item (struct item_finder *finder)
{
  *finder = (struct item_finder){ .listing = finder->listing,
                                  .part = finder->part,
                                  .lead = NO_INDEX,
                                  .padding_slot = NO_INDEX,
                                  .last_padding = NO_INDEX };
}

static void
add_item (struct item_finder *finder, struct item item)
{
  struct listing *listing = finder->listing;

  /* Any indirect branch may be mispredicted to an endbr64.  GCC's own text has
     one only where it begins a function.  */
  bool is_landing = slice_starts (item.instruction.body, "endbr")
                    && listing->fragment->author != BY_COMPILER;
  item.instruction.facts.entry_unsafe
      = is_landing ? ALL_BUT_RSP : finder->entry_unsafe;
  item.lead = finder->lead < item.first ? finder->lead : item.first;
  item.guard_slot = item.first;
  item.alignment = finder->alignment;
  item.padding_slot = finder->padding_slot;
  item.last_padding = finder->last_padding;
  item.fall = finder->fall;
  item.layout.is_frozen |= finder->is_frozen;
  item.has_label = finder->has_label;
  item.label_uses = finder->label_uses;
  for (size_t i = item.first; i < item.end; i++)
    listing->statements[i].item = listing->item_count;

  listing->items = reserve (listing->items, &listing->item_capacity,
                            listing->item_count + 1, sizeof item);
  listing->items[listing->item_count++] = item;
  start_item (finder);
  finder->reachability = reachability_after (&item);
  finder->fall = fall_after (&item);
  if (item.instruction.form == FORM_PREFIX)
    {
      finder->is_frozen = true;
      finder->prefixes = item.instruction.prefixes;
    }
}

/* Whether what follows the label at INDEX has to stay first in its function.
 */
static bool
opens_function (const struct listing *listing, size_t index)
{
  enum
  {
    MOST_SEARCHED = 32
  };
  const struct listed_statement *next = &listing->statements[index];
  for (int count = 0; count < MOST_SEARCHED; count++, next++)
    if (slice_starts_any (next->source.name, "endbr nop .cfi_startproc"))
      return true;
    else if (next->source.kind == STATEMENT_INSTRUCTION
             || emits_bytes (next->directive)
             || next->directive == DIRECTIVE_END)
      return false;
  return true;
}

/* Leave room for the fence of an entry ahead of the loop that starts there.
   A label that may be a site must not be parted from its instruction.  */
static void
part_entry_from_loop (struct item_finder *finder, size_t label)
{
  unsigned uses = finder->label_uses;
  bool is_routine = (uses & (USE_FUNCTION | USE_CALLED))
                    || ((uses & USE_VISIBLE) && finder->fall == FALLS_NEVER);
  bool may_be_site = (uses & (USE_ADDRESS_TAKEN | USE_DECLARED_SITE))
                     && !(uses & USE_FUNCTION);
  if (!(finder->has_label ? is_routine : finder->entry_unsafe != 0)
      || may_be_site || finder->is_frozen
      || opens_function (finder->listing, label))
    return;
  add_item (finder, new_item (ITEM_PLACE, label, label));
  finder->listing->statements[label].item = finder->listing->item_count;
  finder->lead = label;
  finder->fall = FALLS_SURELY;
}

static enum reachability
reachability_at_label (const struct item_finder *finder, unsigned uses)
{
  enum reachability before = finder->reachability;
  if (uses & (USE_FUNCTION | USE_JUMPED_TO | USE_CALLED | USE_DECLARED_ENTRY))
    return REACHED_SURELY;

  /* A second name for the start of a function does not make data of it.  */
  if ((finder->label_uses & USE_FUNCTION) && !(uses & USE_OBJECT))
    return REACHED_SURELY;
  if (before >= REACHED_AT_TABLE)
    {
      const struct item *previous = previous_item (finder);
      if ((uses & USE_OBJECT) && previous && previous->bytes.may_be_data)
        return REACHED_NEVER;
      return uses & (USE_OBJECT | USE_ADDRESS_TAKEN) ? REACHED_AT_TABLE
                                                     : before;
    }
  if ((uses | finder->label_uses) & USE_OBJECT)
    return REACHED_NEVER;
  if ((uses | finder->label_uses) & USE_EXPORTED)
    return REACHED_BY_EXPORT;

  /* Another asm statement may jump to a label that this one leaves unused. */
  return uses || finder->part->has_blocks
                 || !owns_local_labels (finder->listing)
             ? REACHED_PERHAPS
             : before;
}

static void
pass_label (struct item_finder *finder, size_t index)
{
  unsigned uses = finder->listing->statements[index].uses;
  bool is_local = !(uses & USE_VISIBLE) || owns_local_labels (finder->listing);
  if ((uses & ~USE_VISIBLE) == USE_JUMPED_TO && is_local)
    part_entry_from_loop (finder, index);
  finder->reachability = reachability_at_label (finder, uses);
  finder->label_uses |= uses;
  finder->has_label = true;
}

/* What follows the edge of a block may come after any other such edge.  */
static void
pass_block_edge (struct item_finder *finder, size_t index)
{
  if (!finder->prefixes && finder->reachability >= REACHED_FROM_CALL)
    {
      struct item item = new_item (ITEM_PLACE, index, index + 1);
      item.instruction.facts.sensitive = CELL_BIT (CELL_RSP);
      add_item (finder, item);
    }
  if (finder->listing->statements[index].directive != DIRECTIVE_IF
      && finder->reachability == REACHED_NEVER && previous_item (finder)
      && previous_item (finder)->kind != ITEM_DATA)
    {
      finder->reachability = REACHED_SURELY;
      finder->fall = FALLS_SURELY;
    }
  finder->entry_unsafe |= ALL_BUT_RSP;
}

/* The boundary in bytes that STATEMENT pads to; huge if it is not a number. */
static unsigned long long
alignment_of (const struct statement *statement)
{
  enum
  {
    MOST_BITS = 32
  };
  struct slice arguments = statement->arguments;
  unsigned long long value;
  if (!slice_to_number (take_argument (&arguments), &value))
    return 1ull << MOST_BITS;
  return slice_starts (statement->name, ".p2align") ? 1ull << value % MOST_BITS
                                                    : value;
}

/* Whether STATEMENT pads with bytes other than nop and int3.  */
static bool
pads_with_code (const struct statement *statement)
{
  struct slice arguments = statement->arguments;
  take_argument (&arguments);
  struct slice fill = take_argument (&arguments);
  unsigned long long value;
  if (!fill.length)
    return false;
  return !slice_is_any (statement->name, ".align .balign .p2align")
         || !slice_to_number (fill, &value)
         || (value != 0x90 && value != 0xcc);
}

/* Padding is an item only where its bytes are run, or where it parts an lfence
   from what follows.  */
static void
pass_padding (struct item_finder *finder, size_t index)
{
  const struct item *previous = previous_item (finder);
  bool is_run = finder->reachability >= REACHED_AT_TABLE
                || (finder->reachability == REACHED_FROM_CALL
                    && previous->instruction.facts.control == CONTROL_CALL);
  if (is_run && pads_with_code (&finder->listing->statements[index].source))
    add_item (finder, opaque_item (index, index + 1, GAP_ENCODED_BYTES));
  else if (previous && previous->instruction.facts.traits & INSN_LFENCE)
    add_item (finder, new_item (ITEM_INSTRUCTION, index, index + 1));
  unsigned long long alignment
      = alignment_of (&finder->listing->statements[index].source);
  if (finder->padding_slot == NO_INDEX)
    finder->padding_slot = index;
  finder->last_padding = index;
  if (alignment > finder->alignment)
    finder->alignment = alignment;
}

/* Where nothing runs into it, as with a top-level .include, a fence beside an
   unread statement would only be stray code.  */
static void
pass_unreadable (struct item_finder *finder, size_t index)
{
  struct item item = opaque_item (index, index + 1, GAP_UNREADABLE_ASSEMBLY);
  enum reachability reachability = finder->reachability;
  bool stands_apart = reachability <= REACHED_PERHAPS && !finder->has_label;
  if (stands_apart)
    {
      item.instruction.facts.sensitive = 0;
      item.instruction.facts.written = ALL_BUT_RSP;
      item.instruction.facts.traits |= INSN_PINNED;
    }
  add_item (finder, item);
  if (stands_apart)
    {
      finder->reachability = reachability;
      finder->fall = FALLS_NEVER;
    }
}

static void
pass_statement (struct item_finder *finder, size_t index)
{
  const struct listed_statement *statement
      = &finder->listing->statements[index];
  if (finder->lead == NO_INDEX)
    finder->lead = index;
  if (statement->is_unreadable)
    pass_unreadable (finder, index);
  else if (statement->is_label)
    pass_label (finder, index);
  else if (statement->source.kind == STATEMENT_INSTRUCTION)
    add_item (finder, recognize_instruction (finder, index));
  else if (is_patch_fill (finder->listing, index))
    add_item (finder, recognize_patch_fill (finder, index));
  else if (emits_bytes (statement->directive))
    add_item (finder, recognize_bytes (finder, index));
  else if (steers_assembly (statement->directive))
    pass_block_edge (finder, index);
  else if (statement->directive == DIRECTIVE_ALIGN)
    pass_padding (finder, index);
  else if (statement->directive == DIRECTIVE_NOPS)
    add_item (finder, recognize_nops (finder, index));
}

/* The first part continues the code ahead of the text.  */
static void
enter_text (struct item_finder *finder)
{
  struct listing *listing = finder->listing;
  const struct fragment *fragment = listing->fragment;
  finder->entry_unsafe = fragment->entry_unsafe;
  if (fragment->range || fragment->author == BY_COMPILER)
    {
      finder->reachability = REACHED_SURELY;
      finder->fall = FALLS_SURELY;
    }
  else
    finder->entry_unsafe |= ALL_BUT_RSP;

  finder->prefixes = listing->context->pending_prefixes;
  finder->is_frozen = finder->prefixes != 0;
  listing->context->pending_prefixes = 0;
  if (fragment->follows_lfence)
    {
      struct item item = new_item (ITEM_PLACE, 0, 0);
      item.instruction.facts.traits |= INSN_BARRIER | INSN_LFENCE;
      add_item (finder, item);
    }
}

/* Whether a wrong path may run off the end here, into a check of the poison
   (rule P6).  The first part of an asm in a function goes on there.  A path
   that has just come back from a call brings the tag of a return.  */
static bool
must_hand_over (const struct item_finder *finder, bool is_first)
{
  const struct listing *listing = finder->listing;
  const struct fragment *fragment = listing->fragment;
  const struct listed_statement *end
      = &listing->statements[finder->part->end_slot];
  if (!hands_over (&fragment->policy) || !end->dialect.is_64_bit
      || end->is_16_bit || fragment->author == BY_COMPILER
      || (is_first && fragment->range))
    return false;
  if (finder->label_uses & USE_JUMPED_TO)
    return true;
  size_t last = listing->item_count;
  while (last && listing->items[last - 1].kind == ITEM_PLACE)
    last--;
  if (last <= finder->part->first_item)
    return false;
  const struct item *item = &listing->items[last - 1];

  /* No wrong path gets past a trap, and objtool would warn of a fence there as
     unreachable.  */
  if (fragment->policy.is_kernel
      && slice_is_any (item->instruction.body, "ud2 int3"))
    return false;
  return item->kind == ITEM_INSTRUCTION
         && falls_through (&item->instruction.facts)
         && item->instruction.facts.control != CONTROL_CALL;
}

static void
leave_part (struct item_finder *finder, bool is_first)
{
  struct listing *listing = finder->listing;
  struct item item
      = new_item (ITEM_PLACE, finder->part->end_slot, finder->part->end_slot);
  struct insn_facts *facts = &item.instruction.facts;
  if (finder->prefixes)
    listing->context->pending_prefixes = finder->prefixes;
  else if (finder->reachability != REACHED_NEVER)
    facts->sensitive
        = CELL_BIT (CELL_RSP) | (is_first ? listing->fragment->exit_safe : 0);
  if (!facts->sensitive)
    facts->traits |= INSN_PINNED;
  else if (finder->reachability > REACHED_PERHAPS
           && must_hand_over (finder, is_first))
    facts->sensitive |= POISON_CELL;
  finder->is_frozen = false;
  add_item (finder, item);
}

static void
find_part_items (struct listing *listing, struct part *part)
{
  struct item_finder finder = { .listing = listing, .part = part };
  start_item (&finder);
  finder.reachability = REACHED_PERHAPS;
  finder.entry_unsafe = ALL_BUT_RSP;
  bool is_first = part == listing->parts;
  if (is_first)
    enter_text (&finder);
  for (size_t i = part->first_statement; i != NO_INDEX;
       i = listing->statements[i].next_in_part)
    if (listing->statements[i].item == NO_INDEX)
      {
        listing->statements[i].item = listing->item_count;
        pass_statement (&finder, i);
      }
  leave_part (&finder, is_first);
}

void
find_items (struct listing *listing)
{
  for (size_t i = 0; i < listing->part_count; i++)
    {
      struct part *part = &listing->parts[i];
      part->first_item = listing->item_count;
      if (part->use == SECTION_CODE)
        find_part_items (listing, part);
      part->end_item = listing->item_count;
    }
}
