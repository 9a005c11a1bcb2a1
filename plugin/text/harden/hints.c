/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Each label that placement took for an entry is stated as one, so that
   seses-check holds the code to just what was assumed of it.  */

#include "text/harden/hints.h"

#include "text/addresses/tables.h"

/* A label of the record must be assembled just once.  */
static void
state_place (const struct span_writer *writer, size_t slot, unsigned kind)
{
  if (writer->listing->statements[slot].depth)
    record_labels_in_doubt (writer->range);
  else
    record_place (writer->range, kind, &writer->edits[slot].lines);
}

static bool
opens_unwind_entry (const struct listing *listing, const struct item *item)
{
  const struct listed_statement *statements = listing->statements;
  for (size_t i = item->lead; i < item->first; i = statements[i].next_in_part)
    if (slice_is (statements[i].source.name, ".cfi_startproc"))
      return true;
  return false;
}

static void
state_label (const struct span_writer *writer, size_t slot, unsigned uses,
             bool has_own_frame)
{
  bool starts_routine
      = (uses & (USE_FUNCTION | USE_EXPORTED))
        || (has_own_frame && (uses & (USE_ENTRY | USE_CALLED)));
  if (starts_routine)
    state_place (writer, slot, SPAN_ROUTINE);
  if (uses & (starts_routine ? USE_HELD | USE_ENTERED : USE_ENTRY))
    state_place (writer, slot, SPAN_HELD_LABEL);
}

/* Unlike `there = . + 4', whose target is an item that is entered.  */
static bool
names_own_place (const struct listing *listing, size_t label)
{
  const struct listed_statement *statement = &listing->statements[label];
  for (size_t i = statement->first_reference; i < statement[1].first_reference;
       i++)
    if (listing->references[i].sum.constant)
      return false;
  return true;
}

void
hint_at_labels (const struct span_writer *writer, const struct item *item)
{
  const struct listing *listing = writer->listing;
  const struct listed_statement *statements = listing->statements;
  if (!writer->range || item->kind == ITEM_DATA)
    return;
  bool has_own_frame
      = item->fall == FALLS_NEVER && opens_unwind_entry (listing, item);
  for (size_t i = item->lead; i < item->first; i = statements[i].next_in_part)
    if (statements[i].is_label
        && !(statements[i].uses & (USE_SITE | USE_OBJECT))
        && names_own_place (listing, i))
      state_label (writer, i < item->guard_slot ? i : item->guard_slot,
                   statements[i].uses, has_own_frame);
  if (item->is_entered && item->kind == ITEM_INSTRUCTION)
    state_place (writer, item->guard_slot, SPAN_HELD_LABEL);
}

/* Whether ITEM is a call that no code of its routine follows.  */
static bool
is_last_call (const struct listing *listing, const struct item *item)
{
  const struct item *next = item + 1;
  return item->instruction.facts.control == CONTROL_CALL
         && (next->kind == ITEM_DATA || next->fall == FALLS_NEVER
             || (item + 2 == listing->items + part_of (listing, item)->end_item
                 && !listing->fragment->range));
}

void
hint_at_transfer (const struct span_writer *writer, const struct item *item)
{
  const struct listing *listing = writer->listing;
  struct record_table table;
  if (!writer->range || listing->statements[item->first].depth)
    return;

  /* Only spans can be added to a range that the plugin has ended.  */
  struct text_buffer *end = &writer->edits[item->end].lines;
  if (item->flow.table && !listing->fragment->range
      && describe_table (listing, item->flow.table - 1, &table))
    record_table_jump (writer->range, &table,
                       listing->statements[item->flow.table - 1].source.name,
                       end);
  else if (is_last_call (listing, item))
    record_place (writer->range, SPAN_NO_RETURN, end);
}
