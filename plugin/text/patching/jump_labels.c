/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finds jump labels: an entry of a table names a jump and its target, or a nop
   and the place that it is to jump to.  */

#include "text/patching/patching.h"

static bool
is_nop (const struct item *item)
{
  const struct instruction *instruction = &item->instruction;
  if (instruction->body.length)
    return slice_starts (instruction->body, "nop");

  /* Bytes that were decoded have no name.  */
  return instruction->form == FORM_IGNORE && !instruction->facts.sensitive
         && !(instruction->facts.traits & ~INSN_PINNED);
}

static void
open_jump_label (struct listing *listing, const struct reference pair[2])
{
  struct item *site = code_at (listing, pair[0].sum.added);
  struct item *target = code_at (listing, pair[1].sum.added);
  if (!site || !target || is_nop (target) || site->patch.role != NOT_PATCHED)
    return;
  bool is_jump = site->instruction.facts.control == CONTROL_JUMP
                 && code_at (listing, site->target_label) == target;
  if (!is_jump && !is_nop (site))
    return;
  site->instruction.facts.sensitive |= CELL_BIT (CELL_RSP);
  listing->statements[pair[1].sum.added].uses |= USE_ENTERED;
  if (is_jump)
    site[1].instruction.facts.entry_unsafe = ALL_BUT_RSP;
}

void
open_jump_labels (struct listing *listing)
{
  for (size_t i = 0; i + 1 < listing->reference_count; i++)
    {
      const struct reference *pair = &listing->references[i];
      if (is_table_entry (listing, &pair[0]) && !pair[0].is_for_patch
          && is_table_entry (listing, &pair[1]) && !pair[1].is_for_patch
          && listing->statements[pair[0].statement].part
                 == listing->statements[pair[1].statement].part)
        open_jump_label (listing, pair);
    }
}
