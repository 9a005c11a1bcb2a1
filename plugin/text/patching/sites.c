/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finds patch sites.  A table names two stretches of code side by side, the
   text measures both, and nothing leads to one of them where it stands.  The
   names of the sections play no part.  */

#include "text/patching/patching.h"

#include <stdlib.h>

#include "support/memory.h"
#include "text/bytes/bytes.h"
#include "text/bytes/machine_code.h"
#include "text/read/recognize.h"

/* The code between two labels.  */
struct stretch
{
  size_t label, end_label;
  size_t first, end; /* Its items.  */
};

struct site_finder
{
  struct listing *listing;

  /* For each statement: the furthest label that is measured from it, or 0.  */
  size_t *end_labels;

  /* For each item: how many references of any kind name a label of it, less
     the distances and the entries of tables.  */
  unsigned *ways_in;
};

static bool
is_code_label (const struct listing *listing, size_t statement)
{
  return statement != NO_INDEX && listing->statements[statement].is_label
         && listing->statements[statement].item != NO_INDEX;
}

/* Whether REFERENCE is the distance between two labels of one section.  */
static bool
is_length (const struct listing *listing, const struct reference *reference)
{
  const struct sum *sum = &reference->sum;
  return (reference->kind == REFERENCE_DATA
          || reference->kind == REFERENCE_LAYOUT)
         && is_code_label (listing, sum->added)
         && is_code_label (listing, sum->subtracted)
         && listing->statements[sum->added].part
                == listing->statements[sum->subtracted].part;
}

bool
is_table_entry (const struct listing *listing,
                const struct reference *reference)
{
  const struct sum *sum = &reference->sum;
  size_t part = listing->statements[reference->statement].part;
  return reference->kind == REFERENCE_DATA
         && listing->parts[part].use != SECTION_CODE
         && is_code_label (listing, sum->added) && !sum->constant
         && !(sum->traits & SUM_COMPLEX)
         && (sum->subtracted == NO_INDEX
             || listing->statements[sum->subtracted].part == part);
}

static void
survey_references (struct site_finder *finder)
{
  const struct listing *listing = finder->listing;
  for (size_t i = 0; i < listing->reference_count; i++)
    {
      const struct reference *reference = &listing->references[i];
      size_t from = reference->sum.subtracted, to = reference->sum.added;
      if (is_length (listing, reference))
        {
          size_t first = from < to ? from : to, last = from < to ? to : from;
          if (finder->end_labels[first] < last)
            finder->end_labels[first] = last;
        }
      else if (is_code_label (listing, to)
               && reference->kind != REFERENCE_ALIAS
               && !is_table_entry (listing, reference))
        finder->ways_in[listing->statements[to].item]++;
    }
}

static struct stretch
stretch_from (const struct site_finder *finder, size_t label)
{
  const struct listed_statement *statements = finder->listing->statements;
  size_t end_label = finder->end_labels[label];
  return (struct stretch){ label, end_label, statements[label].item,
                           statements[end_label].item };
}

/* Whether nothing but the table leads to STRETCH.  Its own jumps may.  */
static bool
can_be_replacement (const struct site_finder *finder, struct stretch stretch)
{
  const struct listing *listing = finder->listing;
  const struct item *first = &listing->items[stretch.first];
  const struct part *part
      = &listing->parts[listing->statements[stretch.label].part];
  if (stretch.first == stretch.end)
    return first->fall == FALLS_NEVER || part != listing->parts
           || first[-1].patch.role == IN_REPLACEMENT;
  if (first->label_uses & (USE_EXPORTED | USE_FUNCTION | USE_DECLARED_ENTRY))
    return false;

  /* The one before it may end in a jump to its own end.  */
  size_t from = stretch.first;
  bool follows_other
      = from > part->first_item && first[-1].patch.role == IN_REPLACEMENT;
  if (follows_other)
    from = first[-1].patch.variant;
  unsigned own = 0;
  for (size_t i = from; i < stretch.end; i++)
    own += listing->items[i].target_label != NO_INDEX
           && listing->statements[listing->items[i].target_label].item
                  == stretch.first;
  return own >= finder->ways_in[stretch.first]
         && (follows_other || first->fall == FALLS_NEVER);
}

/* Until now nothing has shown that these bytes are run.  */
static void
read_as_code (const struct listing *listing, struct item *item)
{
  if (item->kind != ITEM_DATA && !item->bytes.may_be_data)
    return;
  const struct listed_statement *statement = &listing->statements[item->first];
  const char *known = encoded_instruction (statement);
  struct item read = *item;
  read.end = read.first + 1;
  item->kind = ITEM_INSTRUCTION;
  item->layout.is_frozen = item->bytes.may_be_data = false;
  cell_set entry_unsafe = item->instruction.facts.entry_unsafe;
  if (listing->machine_code && is_one_instruction (listing, item->first)
      && decode_item (listing, &read) && read.end == item->end
      && !read.bytes.has_encoded_reach)
    item->instruction = read.instruction;
  else if (known && item->end == read.end)
    read_instruction (&listing->context->mnemonics, &statement->dialect,
                      slice_of (known), 0, &item->instruction);
  else
    item->instruction = opaque_item (0, 0, GAP_ENCODED_BYTES).instruction;
  item->instruction.facts.entry_unsafe = entry_unsafe;
}

static void
claim_items (struct listing *listing, struct stretch stretch,
             enum patch_role role)
{
  struct item *items = listing->items;
  bool is_tangled = listing->statements[stretch.label].depth
                    || listing->statements[stretch.end_label].depth;
  for (size_t i = stretch.first; i < stretch.end; i++)
    {
      /* Sites that overlap can be patched in more ways than are judged.  */
      if (items[i].patch.role != NOT_PATCHED
          && (items[i].patch.role != role
              || items[i].patch.variant != stretch.first))
        {
          items[items[i].patch.variant].patch.is_tangled = is_tangled = true;
          continue;
        }
      read_as_code (listing, &items[i]);
      items[i].patch.role = role;
      items[i].patch.variant = stretch.first;
    }
  if (stretch.first == stretch.end)
    return;
  items[items[stretch.first].patch.variant].patch.is_tangled |= is_tangled;
  listing->statements[stretch.label].uses |= USE_PATCHED | USE_MEASURED_FROM;
  if (stretch.end_label != stretch.label)
    listing->statements[stretch.end_label].uses |= USE_MEASURED_TO;
}

static void
add_patch (struct listing *listing, struct stretch site,
           struct stretch replacement)
{
  /* A table may give the length of the fill on its own.  */
  while (listing->items[site.end].patch.is_fill
         && listing->items[site.end].patch.role == NOT_PATCHED
         && (site.end == site.first
             || !listing->items[site.end - 1].patch.is_fill))
    site.end++;
  claim_items (listing, site, IN_SITE);
  claim_items (listing, replacement, IN_REPLACEMENT);
  if (site.first == site.end)
    return;
  listing->patches
      = reserve (listing->patches, &listing->patch_capacity,
                 listing->patch_count + 1, sizeof *listing->patches);
  listing->patches[listing->patch_count++]
      = (struct patch){ site.first, replacement.first, replacement.end };
}

static bool
is_measured_entry (const struct site_finder *finder, size_t index)
{
  const struct listing *listing = finder->listing;
  return index < listing->reference_count
         && is_table_entry (listing, &listing->references[index])
         && finder->end_labels[listing->references[index].sum.added];
}

/* Return whether the references from INDEX on name a site and a replacement,
   in either order.  */
static bool
take_pair (struct site_finder *finder, size_t index)
{
  struct listing *listing = finder->listing;
  struct reference *pair = &listing->references[index];
  if (!is_measured_entry (finder, index + 1)
      || listing->statements[pair[0].statement].part
             != listing->statements[pair[1].statement].part
      || pair[0].sum.added == pair[1].sum.added)
    return false;
  struct stretch a = stretch_from (finder, pair[0].sum.added);
  struct stretch b = stretch_from (finder, pair[1].sum.added);
  if (can_be_replacement (finder, b))
    add_patch (listing, a, b);
  else if (can_be_replacement (finder, a))
    add_patch (listing, b, a);
  else
    return false;
  pair[0].is_for_patch = pair[1].is_for_patch = true;
  return true;
}

/* A call that a table names and measures is there to be replaced by another,
   or by nops.  */
static void
take_lone_call (struct site_finder *finder, struct reference *reference,
                struct stretch site)
{
  if (site.end != site.first + 1
      || finder->listing->items[site.first].instruction.facts.control
             != CONTROL_CALL)
    return;
  add_patch (finder->listing, site,
             (struct stretch){ site.label, site.label, site.end, site.end });
  reference->is_for_patch = true;
}

/* So is a call through a variable that a kernel lists with no length, as Xen
   does from 4.20 on.  A list that is not loaded is only for build tools.  */
static void
take_listed_call (struct site_finder *finder, struct reference *reference)
{
  const struct listing *listing = finder->listing;
  if (!listing->fragment->policy.is_kernel
      || !is_table_entry (listing, reference)
      || listing->parts[listing->statements[reference->statement].part].use
             == SECTION_UNLOADED)
    return;
  size_t label = reference->sum.added, index = listing->statements[label].item;
  const struct item *call = &listing->items[index];
  if (call->patch.role == NOT_PATCHED
      && (call->instruction.facts.traits & INSN_INDIRECT)
      && slice_contains (call->instruction.operand, "(%rip)"))
    take_lone_call (finder, reference,
                    (struct stretch){ label, label, index, index + 1 });
}

/* The item that starts the variant in which LABEL stands, or NO_INDEX.  */
static size_t
variant_at (const struct listing *listing, size_t label)
{
  const struct item *item = &listing->items[listing->statements[label].item];
  return item->patch.role == NOT_PATCHED ? NO_INDEX : item->patch.variant;
}

/* A length within one variant follows the code, so it freezes nothing more. */
static void
claim_length (struct listing *listing, struct reference *reference)
{
  size_t from = reference->sum.subtracted, to = reference->sum.added;
  size_t first = from < to ? from : to, last = from < to ? to : from;
  size_t variant = variant_at (listing, first);
  size_t end = listing->statements[last].item;
  if (variant == NO_INDEX || !(listing->statements[first].uses & USE_PATCHED))
    return;
  if (end > variant && listing->items[end - 1].patch.variant != variant)
    return;
  reference->is_for_patch = true;
  listing->statements[last].uses
      |= variant_at (listing, last) == variant ? USE_PATCHED : USE_MEASURED_TO;
}

bool
stays_in_variant (const struct listing *listing, const struct item *jump)
{
  if (jump->patch.role == NOT_PATCHED || jump->target_label == NO_INDEX)
    return false;
  size_t target = listing->statements[jump->target_label].item;
  if (variant_at (listing, jump->target_label) == jump->patch.variant)
    return true;

  /* The end of a replacement stands for the end of its site.  */
  return jump->patch.role == IN_REPLACEMENT && target > jump->patch.variant
         && listing->items[target - 1].patch.role == IN_REPLACEMENT
         && listing->items[target - 1].patch.variant == jump->patch.variant;
}

/* Placement sees a site as one instruction, and so no edge that leaves it or
   enters it in the middle.  Each such edge ends at an entry.  */
static void
cut_edge (struct listing *listing, struct item *jump)
{
  if (jump->target_label == NO_INDEX || stays_in_variant (listing, jump))
    return;
  size_t target = listing->statements[jump->target_label].item;
  const struct item *item = &listing->items[target];
  if (jump->patch.role != NOT_PATCHED
      || (item->patch.role != NOT_PATCHED && item->patch.variant != target))
    jump->instruction.facts.target = NO_TARGET;
}

/* Whether control may get to the end of the items from FIRST up to END.  Fill
   and traps behind a jump are never run.  */
static bool
may_run_through (const struct listing *listing, size_t first, size_t end)
{
  bool is_running = true;
  for (const struct item *item = listing->items + first;
       item < listing->items + end; item++)
    {
      if (item->target_label != NO_INDEX
          && listing->statements[item->target_label].item == end)
        return true;
      is_running |= (item->label_uses & (USE_JUMPED_TO | USE_CALLED)) != 0;
      is_running &= falls_through (&item->instruction.facts);
    }
  return is_running;
}

/* The fill of a site seems to run on into what follows, which may be the entry
   of another routine.  */
static void
mend_falls (struct listing *listing)
{
  bool *runs_on = allocate (listing->item_count, sizeof *runs_on);
  const struct patch *end = listing->patches + listing->patch_count;
  for (const struct patch *patch = listing->patches; patch < end; patch++)
    runs_on[patch->site]
        |= may_run_through (listing, patch->first, patch->end);
  for (size_t i = 1; i < listing->item_count; i++)
    {
      const struct item *last = &listing->items[i - 1];
      struct item *next = &listing->items[i];
      if (last->patch.role == IN_SITE
          && (next->patch.role != IN_SITE || next->patch.variant == i)
          && !listing->items[last->patch.variant].patch.is_tangled
          && !runs_on[last->patch.variant]
          && !may_run_through (listing, last->patch.variant, i))
        {
          next->fall = FALLS_NEVER;
          if (slice_is (next->instruction.body, "int3")
              && !(next->label_uses
                   & (USE_VISIBLE | USE_JUMPED_TO | USE_CALLED)))
            make_speculation_trap (next, true);
        }
    }
  free (runs_on);
}

void
find_patch_sites (struct listing *listing)
{
  struct site_finder finder
      = { listing, allocate (listing->statement_count, sizeof (size_t)),
          allocate (listing->item_count, sizeof (unsigned)) };
  survey_references (&finder);
  for (size_t i = 0; i < listing->reference_count; i++)
    if (!is_measured_entry (&finder, i))
      take_listed_call (&finder, &listing->references[i]);
    else if (take_pair (&finder, i))
      i++;
    else
      take_lone_call (
          &finder, &listing->references[i],
          stretch_from (&finder, listing->references[i].sum.added));
  free (finder.end_labels);
  free (finder.ways_in);
  if (!listing->patch_count)
    return;

  /* The fill is measured from the end of the instructions.  */
  for (int round = 0; round < 2; round++)
    for (size_t i = 0; i < listing->reference_count; i++)
      if (is_length (listing, &listing->references[i]))
        claim_length (listing, &listing->references[i]);
  mend_falls (listing);
  for (size_t i = 0; i < listing->item_count; i++)
    cut_edge (listing, &listing->items[i]);
}
