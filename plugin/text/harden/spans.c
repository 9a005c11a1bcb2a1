/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Decides which items are data, gaps, sites or fenced by hand, and puts labels
   around each run of them for the record to refer to.  */

#include "text/harden/spans.h"

void
report_gap (const struct listing *listing, struct tally *tally,
            enum gap_kind gap, size_t statement)
{
  const struct fragment *fragment = listing->fragment;
  const struct listed_statement *at = &listing->statements[statement];
  if (!is_promising (&fragment->policy))
    return;
  tally->gaps++;
  if (!at->marks.is_known_gap)
    fragment->on_gap (fragment->listener, gap, at->source.line);
}

/* With no level to meet, only what may be a return or an indirect branch
   breaks a promise.  */
static bool
breaks_promise (const struct policy *policy, const struct item *item,
                enum gap_kind gap)
{
  const struct insn_facts *facts = &item->instruction.facts;
  if (guaranteed_level (policy->mode) != LEVEL_NONE)
    return true;
  bool is_understood
      = gap == GAP_DIVISION_FROM_MEMORY || gap == GAP_FIXED_LAYOUT
        || (gap == GAP_PATCH_SITE && item->patch.role == NOT_PATCHED);
  return policy->cfi
         && (!is_understood || facts->control == CONTROL_RETURN
             || facts->traits & INSN_INDIRECT);
}

static enum gap_kind
gap_of (const struct listing *listing, const struct item *item,
        const struct placement *placement)
{
  if (item->instruction.gap != NO_GAP)
    return item->instruction.gap;
  if (placement->is_unmet
      && (item->layout.has_room_for_patch || item->patch.role != NOT_PATCHED))
    return GAP_PATCH_SITE;
  if (placement->is_unmet && !item->is_covered && item->end > item->first)
    return listing->items[item->routine].bytes.holds_jumping_bytes
               ? GAP_ENCODED_BYTES
               : GAP_FIXED_LAYOUT;

  /* A label of the record must be assembled exactly once.  */
  if (item->labels.site_span && listing->statements[item->first].depth)
    return GAP_UNREADABLE_ASSEMBLY;

  /* To the machine, an instruction starts at its prefix.  */
  return item->instruction.form == FORM_PREFIX
                 && item[1].kind == ITEM_INSTRUCTION
                 && item[1].instruction.form != FORM_PREFIX
             ? gap_of (listing, item + 1, placement + 1)
             : NO_GAP;
}

unsigned
span_kind (const struct listing *listing, const struct item *item,
           const struct placement *placement)
{
  enum gap_kind gap = gap_of (listing, item, placement);
  bool is_by_hand
      = item->kind == ITEM_INSTRUCTION
        && listing->statements[item->first].marks.is_fenced_by_hand;

  /* No author can have fenced the inside of a fused instruction.  */
  bool is_fused = gap == GAP_BRANCH_THROUGH_MEMORY || gap == GAP_TLS_CALL
                  || gap == GAP_DIVISION_FROM_MEMORY;
  if (is_by_hand && !is_fused)
    return SPAN_FENCED_BY_HAND;
  if (gap != NO_GAP && breaks_promise (&listing->fragment->policy, item, gap))
    return gap;
  return item->kind == ITEM_DATA ? SPAN_DATA : NO_SPAN;
}

static bool
is_gap (unsigned kind)
{
  return kind != SPAN_DATA && kind < GAP_KIND_END;
}

void
close_span (struct span_writer *writer)
{
  if (writer->kind != NO_SPAN && writer->range)
    record_end_span (writer->range, &writer->edits[writer->end].lines);
  writer->kind = NO_SPAN;
}

/* One gap runs on over the frozen items that need nothing.  */
void
close_other_span (struct span_writer *writer, const struct item *item,
                  unsigned kind)
{
  const struct listed_statement *statements = writer->listing->statements;
  bool runs_on
      = item->layout.is_frozen && kind == NO_SPAN && is_gap (writer->kind);
  bool leaves_known_gap = is_gap (writer->kind)
                          && statements[writer->end - 1].marks.is_known_gap
                          && !statements[item->first].marks.is_known_gap;
  if (((kind != writer->kind && !runs_on) || leaves_known_gap)
      && item->first >= writer->end)
    close_span (writer);
}

/* The labels of a span must be assembled just once, so a span that starts in a
   block covers all of it.  Return whether ITEM starts a new span.  */
static bool
extend_span (struct span_writer *writer, const struct item *item,
             unsigned kind)
{
  const struct listed_statement *statements = writer->listing->statements;
  size_t last = writer->listing->statement_count - 1;
  bool is_new = kind != writer->kind;
  if (writer->kind != NO_SPAN && item->end <= writer->end)
    return is_new;
  if (is_new)
    {
      /* The span of data covers the padding ahead of it.  */
      size_t first = item->kind == ITEM_DATA && item->padding_slot != NO_INDEX
                         ? item->padding_slot
                         : item->first;
      while (statements[first].depth)
        first--;
      close_span (writer);
      if (writer->range)
        record_begin_span (writer->range, kind, &writer->edits[first].lines);
    }
  writer->kind = kind;
  for (writer->end = item->end;
       writer->end < last && statements[writer->end].depth;)
    writer->end++;
  return is_new;
}

static bool
is_in_recorded_variant (const struct span_writer *writer,
                        const struct item *item)
{
  return item->patch.role != NOT_PATCHED && writer->range
         && !writer->listing->items[item->patch.variant].patch.is_tangled;
}

void
open_variant (struct span_writer *writer, const struct item *item)
{
  size_t slot
      = item->patch.variant_slot ? item->patch.variant_slot : item->first;
  if (is_in_recorded_variant (writer, item)
      && item == &writer->listing->items[item->patch.variant])
    writer->variant_start
        = record_begin_overlay (writer->range, &writer->edits[slot].lines);
}

static void
close_variant (struct span_writer *writer, const struct item *item)
{
  if (is_in_recorded_variant (writer, item)
      && (item[1].patch.role == NOT_PATCHED
          || item[1].patch.variant != item->patch.variant))
    record_end_overlay (writer->range, writer->variant_start,
                        item->patch.role == IN_SITE ? SPAN_PATCH_SITE
                                                    : SPAN_REPLACEMENT,
                        &writer->edits[item->end].lines);
}

void
cover_item (struct span_writer *writer, const struct item *item, unsigned kind)
{
  close_variant (writer, item);
  bool is_in_block = writer->listing->statements[item->first].depth;
  if (item->labels.site_span && writer->range && !is_in_block)
    record_place (writer->range, item->labels.site_span,
                  &writer->edits[item->labels.site_slot].lines);

  /* Data in a block is left unmarked, as the block may hold code too.  */
  if (kind != NO_SPAN && (is_gap (kind) || !is_in_block)
      && extend_span (writer, item, kind)
      && is_gap (kind)
      /* The gap of a site is reported there, and not for each replacement.  */
      && !(kind == GAP_PATCH_SITE && item->patch.role == IN_REPLACEMENT))
    report_gap (writer->listing, writer->tally, kind, item->first);
}

/* A label must be assembled just once, so a change inside a block counts for
   all of the block.  */
void
record_code_sizes (const struct span_writer *writer, const struct part *part)
{
  const struct listing *listing = writer->listing;
  size_t slot = NO_INDEX;
  for (size_t i = part->first_statement; i != NO_INDEX;
       i = listing->statements[i].next_in_part)
    {
      const struct listed_statement *statement = &listing->statements[i];
      bool is_other = statement->is_16_bit || statement->dialect.is_for_m16
                      || statement->dialect.is_64_bit
                             != listing->context->is_64_bit_file;
      if (!statement->depth)
        slot = i;
      if (slot != NO_INDEX && (is_other || slot == i))
        record_code_size (writer->range, is_other, &writer->edits[slot].lines);
    }
}
