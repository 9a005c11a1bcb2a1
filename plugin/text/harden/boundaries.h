/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Labels that belong to the instruction before them.  */

#ifndef SESES_TEXT_HARDEN_BOUNDARIES_H
#define SESES_TEXT_HARDEN_BOUNDARIES_H

#include "text/listing/listing.h"

/* Which of its two neighbors a label must stay next to.  */
enum tie
{
  /* The label names the next instruction, as an ordinary site does.  */
  TIED_TO_NEXT,
  TIED_TO_BOTH,
  TIED_TO_PREVIOUS
};

/* Whether the data REFERENCE is the kind of entry that names an instruction
   for a fault handler, or for a kernel's tools.  */
bool names_one_instruction (const struct listing *listing,
                            const struct reference *reference);

/* Whether the instruction directly before ITEM stores the address of ITEM,
   which USER takes.  */
bool is_announced (const struct item *item, const struct item *user);

/* Whether the text shows that the label with USES at ITEM does not mean `the
   end of the previous instruction'.  Only then may a guard go between the
   two.  */
bool is_free_of_previous (const struct listing *listing,
                          const struct item *item, unsigned uses);

/* The tie of a label with USES at ITEM, whose place the program can see.  */
enum tie tie_of_label (const struct listing *listing, const struct item *item,
                       unsigned uses);

#endif
