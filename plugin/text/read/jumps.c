/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Links each direct jump or call to the label that it names, and each jump
   within a part to the item that it goes to.  */

#include "text/read/read.h"

#include "text/listing/listing.h"

/* The processor counts a displacement that is written as data from its own
   end, as in `.byte 0xe9; .long target - (. + 4)'.  */
static bool
is_encoded_target (const struct item *user, const struct reference *reference)
{
  return reference->kind == REFERENCE_DATA
         && is_direct_transfer (&user->instruction.facts);
}

static void
link_jump (struct listing *listing, struct reference *reference,
           struct item *jump)
{
  const struct sum *sum = &reference->sum;
  const struct listed_statement *from
      = &listing->statements[reference->statement];
  const struct listed_statement *label = &listing->statements[sum->added];
  if (label->item == NO_INDEX || sum->subtracted != NO_INDEX || sum->constant
      || sum->traits || !label->is_label)
    return;
  jump->target_label = sum->added;
  if (jump->instruction.facts.control != CONTROL_CALL
      && label->part == from->part && !listing->parts[from->part].has_blocks)
    jump->instruction.facts.target = label->item;
}

void
link_jumps (struct listing *listing)
{
  for (size_t i = 0; i < listing->reference_count; i++)
    {
      struct reference *reference = &listing->references[i];
      struct item *user = user_of (listing, reference);
      if (reference->sum.added == NO_INDEX)
        continue;
      if (user && is_encoded_target (user, reference))
        reference->fate.traits = FATE_JUMPED_TO;
      if (reference->kind != REFERENCE_TRANSFER)
        continue;

      /* The machine code may show that a name stands for a register.  */
      if (user && !is_direct_transfer (&user->instruction.facts))
        reference->kind = REFERENCE_OPERAND;
      else if (user)
        link_jump (listing, reference, user);
      if (reference->kind == REFERENCE_TRANSFER
          && (!user || user->target_label == NO_INDEX))
        reference->fate.traits = FATE_JUMPED_TO;
    }
}
