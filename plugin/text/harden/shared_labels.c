/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Each asm statement is hardened on its own, yet one may name a label of
   another. A use that comes first decides how the label is read.  One that
   comes later has to suit the reading that was taken, or is a gap.  */

#include "text/harden/shared_labels.h"

#include "text/listing/symbols.h"

enum shared
{
  WILL_BE_JUMPED_TO = 1 << 0,
  WILL_BE_HELD = 1 << 1,
  WAS_SITE = 1 << 2,

  /* Its guard is one that a fence at the jump cannot stand in for.  */
  WAS_SITE_OF_TRANSFER = 1 << 3,

  /* It was taken for an entry only since nothing said otherwise.  */
  WAS_DOUBTFUL_ENTRY = 1 << 4
};

static size_t
shared_bits (const struct listing *listing, struct slice name)
{
  size_t bits = names_get (&listing->context->shared_labels, name);
  return bits == NO_INDEX ? 0 : bits;
}

void
recall_shared_labels (struct listing *listing)
{
  const struct fragment *fragment = listing->fragment;
  for (size_t i = 0;
       i < listing->statement_count && !owns_local_labels (listing); i++)
    {
      struct listed_statement *label = &listing->statements[i];
      struct slice name = defined_name (label, NULL);
      if (!label->is_label)
        continue;
      size_t bits = shared_bits (listing, name);
      if ((bits & WILL_BE_JUMPED_TO)
          || (fragment->is_called && (label->uses & USE_VISIBLE)
              && fragment->is_called (name)))
        label->uses |= USE_ENTERED;
      if (bits & WILL_BE_HELD)
        label->uses |= USE_HELD;

      /* `1f' means the first such label only.  */
      if (bits)
        share_label (listing->context, name, 0);
    }
}

static void
check_use (struct listing *listing, const struct outside_name *use,
           bool is_whole)
{
  bool is_numeric = use->token.kind == TOKEN_NUMERIC_LABEL;
  bool is_forward = is_numeric && slice_end (use->token.text)[-1] == 'f';
  struct slice name
      = { use->token.text.start, use->token.text.length - is_numeric };
  size_t bits = is_forward ? 0 : shared_bits (listing, name);
  struct listed_statement *statement = &listing->statements[use->statement];
  if (use->is_transfer && statement->item != NO_INDEX)
    {
      struct item *jump = &listing->items[statement->item];
      jump->labels.leaves_unseen = is_numeric || (bits & WAS_SITE);
      if (bits & WAS_SITE_OF_TRANSFER)
        set_gap (jump, GAP_FIXED_LAYOUT);
    }
  else if ((bits & WAS_DOUBTFUL_ENTRY) && is_whole)
    statement->error
        = "an earlier asm took this label for an entry, and put a fence "
          "after it; declare it there with .Lseses_site or .Lseses_entry";
}

static void
leave_use (struct listing *listing, const struct outside_name *use)
{
  bool is_numeric = use->token.kind == TOKEN_NUMERIC_LABEL;
  struct slice name
      = { use->token.text.start, use->token.text.length - is_numeric };
  if (!is_numeric || slice_end (use->token.text)[-1] == 'f')
    share_label (listing->context, name,
                 shared_bits (listing, name)
                     | (use->is_transfer ? WILL_BE_JUMPED_TO : WILL_BE_HELD));
}

static size_t
bits_of_label (const struct listing *listing,
               const struct listed_statement *label)
{
  const struct item *item = &listing->items[label->item];
  const struct insn_facts *facts = &item->instruction.facts;
  bool is_transfer
      = facts->control == CONTROL_RETURN || (facts->traits & INSN_INDIRECT);
  if ((label->uses & USE_SITE) && item->labels.site_span)
    return WAS_SITE | (is_transfer ? WAS_SITE_OF_TRANSFER : 0);
  bool is_sure = item->fall == FALLS_NEVER
                 || (label->uses
                     & (USE_FUNCTION | USE_DECLARED_ENTRY | USE_CALLED
                        | USE_ENTERED | USE_HELD | USE_SITE));
  return !is_sure && item->kind == ITEM_INSTRUCTION
                 && (facts->sensitive || is_transfer)
             ? WAS_DOUBTFUL_ENTRY
             : 0;
}

void
share_labels (struct listing *listing)
{
  if (owns_local_labels (listing))
    return;

  /* Text that was not read may define the name anew.  */
  bool is_whole = !has_unread_text (listing);
  for (size_t i = 0; i < listing->outside_name_count; i++)
    check_use (listing, &listing->outside_names[i], is_whole);
  for (size_t i = 0; i < listing->statement_count; i++)
    {
      const struct listed_statement *label = &listing->statements[i];
      if (label->is_label && label->item != NO_INDEX)
        share_label (listing->context, defined_name (label, NULL),
                     bits_of_label (listing, label));
    }
  for (size_t i = 0; i < listing->outside_name_count; i++)
    leave_use (listing, &listing->outside_names[i]);
}
