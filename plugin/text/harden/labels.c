/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Decides on which side of an instruction's guards each of its labels stands.

       entry:  lfence                    An entry needs the guards after it.  A
       site:   mov  (%rdi), %eax         site must stay on its instruction, as
                                         when a fault handler knows it by that.

   A label that only jumps refer to is neither, and stands ahead of the guards.
   One that anything else holds might be either.  If the instruction needs no
   guard, the label serves as both.  If it does, behaviour wins: the label is a
   site, and the record says so.  boundaries.c has the exceptions.  */

#include "text/harden/boundaries.h"
#include "text/harden/harden.h"
#include "text/harden/shared_labels.h"
#include "text/patching/patching.h"

#define DISTANCE_USES (USE_IN_DISTANCE | USE_BOUNDS_RANGE)

/* In `.long start - ., end - start' the label `end' closes a range, and
   belongs with the instruction before it.  */
static bool
ends_range (const struct listing *listing, const struct reference *reference)
{
  size_t start = reference->sum.subtracted;
  if (reference->kind == REFERENCE_LAYOUT || reference->kind == REFERENCE_SIZE)
    return true;
  if (start == NO_INDEX || start == reference->statement
      || listing->statements[start].part
             != listing->statements[reference->sum.added].part)
    return false;
  unsigned uses = listing->statements[start].uses;
  return reference->kind != REFERENCE_DATA
         || ((uses & USE_ADDRESS_TAKEN)
             && !(uses & (USE_FUNCTION | USE_CALLED))
             && start < reference->sum.added);
}

/* These notes for Linux's objtool are about a place, and hold for the guards
   there too.  Its others are about one instruction.  From Linux 6.14 on, most
   notes share one section, and a number behind the address tells them apart.
 */
static bool
describes_place (const struct listing *listing,
                 const struct listed_statement *note)
{
  size_t section = listing->parts[note->part].section;
  struct slice name = slice_of (listing->context->sections.all[section].name);
  if (!slice_starts (name, ".discard.annotate_insn"))
    return slice_starts_any (
        name, ".discard.unwind_hints .discard.noendbr .discard.reachable");
  struct slice kind = note->source.arguments;
  take_argument (&kind);
  unsigned long long number;
  return slice_to_number (kind.length ? kind : note[1].source.arguments,
                          &number)
         && number == NOTE_NO_END_BRANCH;
}

static unsigned
use_by (const struct listing *listing, const struct reference *reference)
{
  const struct listed_statement *user
      = &listing->statements[reference->statement];
  unsigned fate = reference->fate.traits;
  if (reference->kind == REFERENCE_ALIAS
      && (!(user->uses & USE_VISIBLE)
          || reference->sum.subtracted == NO_INDEX))
    return 0;
  if (reference->is_for_patch)
    return reference->sum.subtracted != reference->statement
                   && reference->sum.subtracted != NO_INDEX
               ? USE_ENDS_RANGE
               : 0;

  /* A handler compares one entry of a table, and jumps to the next.  */
  if (fate & FATE_JUMPED_TO)
    return USE_ENTERED
           | ((fate & FATE_COMPARED) && reference->kind == REFERENCE_DATA
                  ? USE_HELD
                  : 0);
  if (reference->kind == REFERENCE_TRANSFER)
    return 0;
  if (ends_range (listing, reference))
    return reference->kind == REFERENCE_SIZE ? 0 : USE_ENDS_RANGE;
  if (describes_place (listing, user))
    return USE_ENDS_RANGE;
  return listing->parts[user->part].use == SECTION_UNLOADED ? USE_NOTED
                                                            : USE_HELD;
}

/* Note both ends of a distance between labels that the program can read.  */
static void
note_distance (struct listing *listing, const struct reference *reference)
{
  const struct sum *sum = &reference->sum;
  const struct item *start = code_at (listing, sum->subtracted);
  const struct item *end = code_at (listing, sum->added);
  size_t part = listing->statements[reference->statement].part;
  if (!start || reference->is_for_patch
      || (reference->kind != REFERENCE_OPERAND
          && reference->kind != REFERENCE_DATA
          && reference->kind != REFERENCE_ALIAS)
      || listing->parts[part].use == SECTION_UNLOADED)
    return;
  bool is_range = end && ends_range (listing, reference)
                  && !(reference->fate.traits & FATE_JUMPED_TO);
  unsigned use
      = USE_IN_DISTANCE | (is_range && end > start + 1 ? USE_BOUNDS_RANGE : 0);
  listing->statements[sum->subtracted].uses |= use;
  if (is_range)
    listing->statements[sum->added].uses |= use;
}

static void
note_reference (struct listing *listing, const struct reference *reference)
{
  size_t place = reference->sum.added;
  struct item *user = user_of (listing, reference);
  note_distance (listing, reference);

  /* `.' means the instruction that it stands in.  */
  if (user
      && (place == reference->statement
          || reference->sum.subtracted == reference->statement))
    user->labels.leaves_previous = true;
  if (place == NO_INDEX || listing->statements[place].item == NO_INDEX)
    return;
  struct listed_statement *label = &listing->statements[place];
  struct item *item = &listing->items[label->item];
  unsigned use = use_by (listing, reference);
  if ((use & USE_HELD) && reference->kind == REFERENCE_DATA
      && names_one_instruction (listing, reference))
    use |= USE_ONE_INSTRUCTION;
  if ((use & USE_HELD) && is_announced (item, user))
    use |= USE_ANNOUNCED;

  /* With an offset it names another place, which layout.c has seen to.  */
  if (reference->sum.constant && reference->kind == REFERENCE_TRANSFER)
    return;
  if (label->is_label)
    label->uses |= use;
  else if (user != item && (use & (USE_ENTERED | USE_HELD)))
    enter_item (item);

  /* An edge that placement does not follow ends at an entry.  */
  if (user && user->target_label == place
      && user->instruction.facts.target == NO_TARGET
      && (user->instruction.facts.control == CONTROL_CALL
          || !stays_in_variant (listing, user)))
    item->instruction.facts.entry_unsafe = ALL_BUT_RSP;
}

/* Whether a jump to ITEM itself, with everything unsafe, could break a rule.
 */
static bool
needs_guard (const struct listing *listing, const struct item *item)
{
  const struct insn_facts *facts = &item->instruction.facts;
  const struct policy *policy = &listing->fragment->policy;
  if (item->kind != ITEM_INSTRUCTION)
    return false;
  if (facts->control == CONTROL_RETURN || (facts->traits & INSN_INDIRECT))
    return policy->cfi || policy->mode.base != LEVEL_NONE;
  return policy->mode.base != LEVEL_NONE
         && (facts->sensitive || facts->control != CONTROL_NEXT
             || (facts->traits & (INSN_LOADS | INSN_STORES)));
}

/* One instruction and its labels.  */
struct labelled
{
  struct listing *listing;
  struct item *item;
  size_t last_start; /* The last label that starts a routine, or NO_INDEX.  */
  bool is_reached;   /* By anything but the labels that are in doubt.  */

  /* The guards belong after this statement if they can: it is the last that
     opens an unwind entry or bounds a range.  Or 0.  */
  size_t last_opening;
  size_t unwind_start; /* Its .cfi_startproc, or 0.  */
};

static bool
is_routine_label (const struct labelled *at, unsigned uses)
{
  bool is_named
      = (uses & USE_EXPORTED)
        || ((uses & USE_VISIBLE) && !owns_local_labels (at->listing));
  return !(uses & USE_DECLARED_SITE)
         && ((uses & (USE_FUNCTION | USE_DECLARED_ENTRY))
             || (is_named && at->item->fall == FALLS_NEVER));
}

/* One of GCC's own labels lies in an asm's text where it parts a prefix from
   its instruction.  GCC jumps there.  */
static bool
is_compiler_label (struct slice name)
{
  unsigned long long number;
  return slice_starts (name, ".l")
         && slice_to_number (slice_after (name, 2), &number);
}

/* Whether other text may name the label at INDEX for who knows what.  */
static bool
is_held_elsewhere (const struct labelled *at, size_t index)
{
  const struct listed_statement *label = &at->listing->statements[index];
  if (label->uses & (USE_CALLED | USE_ENTERED))
    return false;
  if (label->uses & USE_EXPORTED)
    return true;
  const struct insn_facts *facts = &at->item->instruction.facts;
  return !owns_local_labels (at->listing)
         && !(label->uses & ~(USE_VISIBLE | DISTANCE_USES))
         && !is_compiler_label (label->source.name)
         && facts->control != CONTROL_RETURN
         && !(facts->traits & INSN_INDIRECT);
}

enum reading
{
  READ_AS_TARGET, /* Only edges that placement follows lead to it.  */
  READ_AS_ENTRY,
  READ_AS_BOTH,
  READ_AS_NOTE, /* A site that the program itself cannot know of.  */
  READ_AS_SITE
};

static enum reading
read_unheld_label (const struct labelled *at, size_t index)
{
  unsigned uses = at->listing->statements[index].uses & ~DISTANCE_USES;
  bool is_open
      = !owns_local_labels (at->listing) && ((uses & USE_VISIBLE) || !uses);
  if ((uses & (USE_ENTERED | USE_EXPORTED)) || is_open
      || (part_of (at->listing, at->item)->has_blocks && !(uses & USE_NOTED)))
    return READ_AS_ENTRY;
  bool is_only_named
      = (uses & ~USE_ENDS_RANGE) == USE_VISIBLE && index > at->last_opening;
  return (uses & (USE_NOTED | USE_MEASURED_FROM)) || is_only_named
             ? READ_AS_NOTE
             : READ_AS_TARGET;
}

static enum reading
read_label (const struct labelled *at, size_t index)
{
  const struct item *item = at->item;
  unsigned uses = at->listing->statements[index].uses;
  bool is_held = (uses & USE_HELD) || is_held_elsewhere (at, index);
  bool is_off_instruction
      = item->kind != ITEM_INSTRUCTION
        || (item->last_padding != NO_INDEX && index < item->last_padding);
  if ((uses & USE_DECLARED_SITE) && !is_off_instruction)
    return READ_AS_SITE;
  if (at->last_start != NO_INDEX && index <= at->last_start)
    return READ_AS_ENTRY;
  if (at->listing->fragment->author == BY_COMPILER
      && calls_tracer (at->listing, item))
    return READ_AS_NOTE;
  if ((uses & USE_EXPORTED) && item->patch.role == IN_SITE
      && item == &at->listing->items[item->patch.variant]
      && !item->labels.has_site)
    return READ_AS_ENTRY;
  if ((uses & USE_PATCHED) && !(uses & (USE_ENTERED | USE_EXPORTED)))
    return is_held ? READ_AS_SITE : READ_AS_NOTE;
  if (!is_held)
    {
      enum reading reading = read_unheld_label (at, index);
      return is_off_instruction && reading == READ_AS_NOTE ? READ_AS_TARGET
                                                           : reading;
    }

  /* Nobody takes a fault at a return, so after a call or a system call the
     label is the address that this comes back to.  */
  bool is_resumption = item->fall == FALLS_FROM_CALL
                       && item->instruction.facts.control == CONTROL_RETURN;
  if (is_off_instruction || !at->is_reached || is_resumption
      || index < at->unwind_start
      || at->listing->fragment->author == BY_COMPILER)
    return READ_AS_ENTRY;
  if (!needs_guard (at->listing, item) && item->patch.role == NOT_PATCHED)
    return READ_AS_BOTH;
  return tie_of_label (at->listing, item, uses) == TIED_TO_PREVIOUS
             ? READ_AS_ENTRY
             : READ_AS_SITE;
}

static void
make_site (struct labelled *at, size_t index, enum reading reading)
{
  struct item *item = at->item;
  struct listed_statement *label = &at->listing->statements[index];
  label->uses |= USE_SITE;
  if (!item->labels.has_site)
    item->guard_slot = item->labels.site_slot = index;
  item->labels.has_site = true;
  item->labels.is_named_exactly
      |= reading != READ_AS_NOTE || (label->uses & USE_NOTED);
  if (reading == READ_AS_SITE && item->labels.site_span != SPAN_ASSUMED_SITE)
    item->labels.site_span = label->uses & USE_DECLARED_SITE
                                 ? SPAN_DECLARED_SITE
                                 : SPAN_ASSUMED_SITE;

  bool is_seen = reading != READ_AS_NOTE || (label->uses & USE_IN_DISTANCE);
  item->layout.is_frozen
      |= is_seen
         && tie_of_label (at->listing, item, label->uses) != TIED_TO_NEXT;
  item->labels.leaves_previous
      |= is_free_of_previous (at->listing, item, label->uses)
         || (!is_seen && (label->uses & (USE_NOTED | USE_MEASURED_FROM)));

  /* A jump that is computed cannot be sent to the guards instead.  */
  if (reading == READ_AS_BOTH || (label->uses & USE_ENTERED))
    {
      item->layout.is_frozen = true;
      enter_item (item);
    }
}

/* The label at INDEX has to stand ahead of the guards.  If a site was written
   before it, it is moved there.  A numeric one would change its meaning.  */
static void
make_entry (struct labelled *at, size_t index)
{
  struct item *item = at->item;
  struct listed_statement *label = &at->listing->statements[index];
  label->uses |= USE_ENTRY;
  item->instruction.facts.entry_unsafe = ALL_BUT_RSP;
  bool can_move
      = label->source.kind == STATEMENT_LABEL
        && !is_digit (label->source.name.start[0])
        && label->depth == at->listing->statements[item->guard_slot].depth;
  item->layout.is_frozen |= (label->uses & USE_MEASURED_FROM)
                            || (item->labels.has_site && !can_move);
}

/* A site may be aligned so that it can be patched in one store.  Its guards
   then go ahead of the padding, if they can do their work from there.  The
   alignment of a loop is only for speed.  */
static void
keep_site_aligned (const struct listing *listing, struct item *item)
{
  const struct insn_facts *facts = &item->instruction.facts;
  if (!item->labels.has_site || item->alignment <= 1 || item->starts_routine
      || (item->label_uses & USE_JUMPED_TO))
    return;
  for (size_t i = item->padding_slot; i < item->first;
       i = listing->statements[i].next_in_part)
    if (listing->statements[i].uses & (USE_ENTRY | USE_CALLED))
      return;
  if (item->fall == FALLS_NEVER || facts->control == CONTROL_RETURN
      || (facts->traits & INSN_INDIRECT))
    item->layout.is_frozen |= item->labels.is_named_exactly;
  else
    item->guard_slot = item->padding_slot;
}

static struct labelled
survey_labels (struct listing *listing, struct item *item)
{
  const struct listed_statement *statements = listing->statements;
  struct labelled at = { .listing = listing,
                         .item = item,
                         .last_start = NO_INDEX,
                         .is_reached = item->fall != FALLS_NEVER };
  for (size_t i = item->lead; i < item->first; i = statements[i].next_in_part)
    if (statements[i].is_label)
      {
        if (is_routine_label (&at, statements[i].uses))
          at.last_start = i;
        if (statements[i].uses & (USE_IN_DISTANCE | USE_ENDS_RANGE))
          at.last_opening = i;
        at.is_reached
            |= at.last_start != NO_INDEX
               || (statements[i].uses & (USE_JUMPED_TO | USE_CALLED));
      }
    else if (slice_is (statements[i].source.name, ".cfi_startproc"))
      at.last_opening = at.unwind_start = i;
  return at;
}

/* The program can see the label at INDEX, so no guard may stand between that
   and the instruction before, unless it was read as a site.  */
static void
hold_to_previous (const struct labelled *at, size_t index,
                  enum reading reading)
{
  struct item *item = at->item;
  unsigned uses = at->listing->statements[index].uses;
  if (!(uses & (USE_ENDS_RANGE | USE_HELD | USE_ENTERED | USE_IN_DISTANCE))
      && reading != READ_AS_ENTRY && !is_held_elsewhere (at, index))
    return;
  if (item > at->listing->items
      && item[-1].instruction.facts.control != CONTROL_BRANCH)
    item[-1].instruction.facts.traits |= INSN_NO_TAIL;
  if (reading != READ_AS_TARGET || !(uses & USE_IN_DISTANCE))
    return;

  /* An earlier label has drawn the guards ahead of this one too.  */
  item->layout.is_frozen
      |= item->labels.has_site
         && tie_of_label (at->listing, item, uses) != TIED_TO_NEXT;
  item->instruction.facts.traits |= INSN_LAST_RESORT;
}

static void
settle_labels (struct listing *listing, struct item *item)
{
  const struct listed_statement *statements = listing->statements;
  struct labelled at = survey_labels (listing, item);
  for (size_t i = item->lead; i < item->first; i = statements[i].next_in_part)
    if (statements[i].is_label)
      {
        unsigned uses = statements[i].uses;
        enum reading reading = read_label (&at, i);
        if (reading == READ_AS_ENTRY)
          make_entry (&at, i);
        else if (reading != READ_AS_TARGET)
          make_site (&at, i, reading);

        /* It ends something, so no guard may stand between that and it.  */
        bool is_behind_guards
            = item->labels.has_site && reading != READ_AS_ENTRY;
        item->layout.is_frozen |= (uses & USE_MEASURED_TO) && is_behind_guards;
        item->layout.is_frozen |= (uses & USE_MEASURED_FROM)
                                  && !is_behind_guards
                                  && item->kind != ITEM_PLACE;
        hold_to_previous (&at, i, reading);
        if ((uses & USE_ENTERED) && item->kind == ITEM_DATA
            && !(uses & USE_OBJECT))
          set_gap (item, GAP_ENCODED_BYTES);
      }
}

/* A direct jump to a site is sent to the guards ahead of it, unless either is
   in a block that may be assembled many times.  A frozen site has no guards.
 */
static void
redirect_jump (struct listing *listing, struct item *jump)
{
  const struct listed_statement *label
      = &listing->statements[jump->target_label];
  struct item *target = &listing->items[label->item];
  if (jump->target_label < target->guard_slot || !target->labels.has_site
      || target->layout.is_frozen || (label->uses & USE_ENTRY)
      || stays_in_variant (listing, jump))
    return;
  if (label->depth || listing->statements[jump->first].depth
      || !jump->instruction.operand.length)
    target->layout.is_frozen = true;
  else
    jump->labels.is_redirected = true;
}

void
settle_all_labels (struct listing *listing)
{
  for (size_t i = 0; i < listing->reference_count; i++)
    note_reference (listing, &listing->references[i]);
  recall_shared_labels (listing);
  for (size_t i = 0; i < listing->item_count; i++)
    {
      settle_labels (listing, &listing->items[i]);
      keep_site_aligned (listing, &listing->items[i]);
    }
  for (size_t i = 0; i < listing->item_count; i++)
    if (listing->items[i].target_label != NO_INDEX)
      redirect_jump (listing, &listing->items[i]);
  share_labels (listing);
}
