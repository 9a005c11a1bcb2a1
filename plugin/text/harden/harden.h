/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Hardens a listing.  Nothing is inserted until it is shown that the code
   keeps its meaning, by these steps, each in a file of its own:

     addresses/follow.c  finds what becomes of each address of code;
     patching/sites.c    finds the code that is patched at run time;
     fixed_layout.c      freezes the code whose distances in bytes matter;
     labels.c            tells entries from sites;
     split.c             plans to split the fused instructions that it can;
     pin.c               tells the core what it may not touch;
     patching/variants.c makes one instruction of each patch site;
     rewrite.c           has the core place guards, and writes them in.  */

#ifndef SESES_TEXT_HARDEN_HARDEN_H
#define SESES_TEXT_HARDEN_HARDEN_H

#include "text/listing/listing.h"

/* Take LISTING, which has been read, through all the steps but the last.  */
void plan_hardening (struct listing *listing);

/* The last step.  Append the result to OUT, and count it in TALLY.  */
void rewrite_listing (struct listing *listing, struct text_buffer *out,
                      struct tally *tally);

void find_fixed_layout (struct listing *listing);
void settle_all_labels (struct listing *listing);
void split_fused_instructions (struct listing *listing);
void pin_items (struct listing *listing);

#endif
