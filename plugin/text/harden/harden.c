/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The order of the steps that plan the hardening of a text.  */

#include "text/harden/harden.h"

#include "text/addresses/follow.h"
#include "text/patching/patching.h"

void
plan_hardening (struct listing *listing)
{
  /* GCC does no arithmetic on code that it has not labelled.  */
  if (listing->fragment->author != BY_COMPILER)
    {
      follow_addresses (listing);
      find_patch_sites (listing);
      open_jump_labels (listing);
    }
  find_fixed_layout (listing);
  settle_all_labels (listing);
  split_fused_instructions (listing);
  pin_items (listing);
  plan_detours (listing);
  merge_variants (listing);
}
