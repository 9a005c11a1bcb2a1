/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Has the core place guards in each section of a listing, and writes them into
   the text together with the record of its data and gaps.  */

#include <stdlib.h>

#include "support/memory.h"
#include "text/harden/emit.h"
#include "text/harden/emit_detours.h"
#include "text/harden/harden.h"
#include "text/harden/hints.h"
#include "text/harden/needs.h"
#include "text/harden/rsb_claims.h"
#include "text/harden/spans.h"
#include "text/listing/sequel.h"

static void
emit_part (const struct emitter *emitter, struct span_writer *writer)
{
  for (size_t i = 0; i < emitter->count; i++)
    {
      const struct item *item = &emitter->items[i];
      unsigned kind
          = span_kind (emitter->listing, item, &emitter->placements[i]);
      close_other_span (writer, item, kind);
      hint_at_labels (writer, item);
      emit_bound (emitter, i);
      emit_before (emitter, i);
      emit_detour (emitter, i, writer->tally);
      open_variant (writer, item);
      emit_within_variant (emitter, i, writer->tally);
      cover_item (writer, item, kind);
      hint_at_transfer (writer, item);
      emit_in_place (emitter, i);
      emit_after (emitter, i);
    }
  close_span (writer);
}

static const unsigned rewrite_traits[] = {
  [REWRITE_STRING_LOOP] = INSN_SPLITS | INSN_REPEATS,
  [REWRITE_SHORT_BRANCH] = INSN_SHORT_RANGE,
  [REWRITE_SPLIT_BRANCH] = INSN_SPLITS,
  [REWRITE_SPLIT_DIVISION] = INSN_SPLITS,
};

/* The facts of the items of PART.  If IS_COUNTED, the first instruction has
   been counted as an insn.  */
static struct insn_facts *
gather_facts (const struct listing *listing, const struct part *part,
              bool is_counted)
{
  size_t first_item = part->first_item, count = part->end_item - first_item;
  const struct item *items = &listing->items[first_item];
  float frequency = listing->fragment->frequency;
  struct insn_facts *insns = allocate (count, sizeof *insns);
  for (size_t i = 0; i < count; i++)
    {
      insns[i] = items[i].instruction.facts;
      if (insns[i].target != NO_TARGET)
        insns[i].target -= first_item;

      insns[i].traits |= rewrite_traits[items[i].instruction.rewrite];
      if (items[i].labels.leaves_unseen)
        insns[i].traits |= INSN_LEAVES_UNSEEN;

      /* The fence of `cfi' goes between its two halves.  */
      if (items[i].instruction.rewrite == REWRITE_SPLIT_BRANCH)
        insns[i].traits &= ~(unsigned)INSN_INDIRECT;
      if (is_counted && !(insns[i].traits & INSN_PHANTOM))
        {
          insns[i].traits |= INSN_COUNTED;
          is_counted = false;
        }
    }
  estimate_frequencies (insns, count);
  for (size_t i = 0; i < count; i++)
    {
      insns[i].frequency *= frequency;
      insns[i].taken_frequency *= frequency;
    }
  return insns;
}

static void
harden_part (const struct part *part, struct span_writer *writer,
             struct tally *tally, bool keeps_lines)
{
  const struct listing *listing = writer->listing;
  const struct fragment *fragment = listing->fragment;
  const struct item *items = &listing->items[part->first_item];
  size_t count = part->end_item - part->first_item;
  struct insn_facts *insns = gather_facts (
      listing, part, part == listing->parts && fragment->is_one_insn);
  struct sequel *sequels = allocate (count, sizeof *sequels);
  for (size_t i = 0; i < count; i++)
    sequels[i] = sequel_of (listing, &items[i]);
  struct code code
      = { .insns = insns,
          .sequels = sequels,
          .count = count,
          .has_fixed_unwind_info = true,
          .may_meet_poison = listing->context->dialect.is_64_bit };

  /* Another asm statement may jump in, and so may a kernel's patches.  */
  code.has_unseen_edges = fragment->author != BY_HAND_IN_FILE
                          || fragment->policy.is_kernel
                          || listing->patch_count;
  add_needs (listing, part, &code, insns);
  struct placement *placements = place (&code, &fragment->policy);
  tally_placements (tally, &code, placements);

  struct emitter emitter = { .listing = listing,
                             .edits = writer->edits,
                             .tally = tally,
                             .keeps_lines = keeps_lines,
                             .items = items,
                             .insns = insns,
                             .placements = placements,
                             .count = count };
  label_stubs (&emitter);
  emit_part (&emitter, writer);
  free (emitter.stubs);
  free (placements);
  free (sequels);
  free (insns);
}

/* The first item of PART that emits bytes, or null.  */
static const struct item *
first_with_bytes (const struct listing *listing, const struct part *part)
{
  for (size_t i = part->first_item; i < part->end_item; i++)
    if (listing->items[i].kind != ITEM_PLACE)
      return &listing->items[i];
  return NULL;
}

static void
rewrite_part (const struct listing *listing, const struct part *part,
              struct edit *edits, struct tally *tally)
{
  const struct fragment *fragment = listing->fragment;
  const struct item *first = first_with_bytes (listing, part);
  struct span_writer writer = {
    .listing = listing, .edits = edits, .tally = tally, .kind = NO_SPAN
  };
  bool is_in_block = listing->statements[part->first_statement].depth
                     || listing->statements[part->end_slot].depth;
  bool needs_range = false;
  if (part == listing->parts && fragment->range)
    writer.range = fragment->range;
  else
    needs_range = first != NULL;

  if (needs_range && is_in_block)
    report_gap (listing, tally, GAP_UNREADABLE_ASSEMBLY, first->first);
  else if (needs_range)
    writer.range = record_begin (
        fragment->recorder, listing->context->sections.all[part->section].name,
        &edits[part->first_statement].lines);
  if (writer.range)
    {
      record_code_sizes (&writer, part);
      record_rsb_claims (&writer, part);
    }
  harden_part (part, &writer, tally, fragment->author != BY_COMPILER);
  if (needs_range && !is_in_block)
    record_end (writer.range,
                &(struct record_claim){ .policy = fragment->policy },
                &edits[part->end_slot].lines);
}

/* Instructions among data are there to be copied or patched, in ways that
   count on their size.  Unreadable statements may switch to code.  */
static void
report_gaps_among_data (const struct listing *listing, const struct part *part,
                        struct tally *tally)
{
  bool has_code = false;
  for (size_t i = part->first_statement; i != NO_INDEX;
       i = listing->statements[i].next_in_part)
    if (listing->statements[i].is_unreadable)
      report_gap (listing, tally, GAP_UNREADABLE_ASSEMBLY, i);
    else if (listing->statements[i].source.kind == STATEMENT_INSTRUCTION
             && !has_code && !listing->statements[i].marks.is_fenced_by_hand)
      {
        report_gap (listing, tally, GAP_FIXED_LAYOUT, i);
        has_code = true;
      }
}

/* The assembler prints these at the user's own line, and fails.  */
static void
write_errors (const struct listing *listing, struct edit *edits)
{
  for (size_t i = 0; i < listing->statement_count; i++)
    if (listing->statements[i].error)
      buffer_printf (&edits[i].lines, "\t.error\t\"seses: %s\"\n",
                     listing->statements[i].error);
}

void
rewrite_listing (struct listing *listing, struct text_buffer *out,
                 struct tally *tally)
{
  /* Not even a label is safe to add.  */
  if (listing->is_partial)
    {
      report_gap (listing, tally, GAP_UNREADABLE_ASSEMBLY, 0);
      if (listing->fragment->range)
        record_labels_in_doubt (listing->fragment->range);
      buffer_append (out, listing->fragment->text, listing->fragment->length);
      return;
    }
  struct edit *edits = edits_new (listing);
  write_errors (listing, edits);
  label_guards (listing);
  for (size_t i = 0; i < listing->part_count; i++)
    if (listing->parts[i].use == SECTION_CODE)
      rewrite_part (listing, &listing->parts[i], edits, tally);
    else
      report_gaps_among_data (listing, &listing->parts[i], tally);
  apply_edits (listing, edits, listing->fragment->author != BY_COMPILER, out);
}
