/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reads assembly text into a listing, in these steps:

     listing/statements.c  splits it into statements, and finds their sections;
     listing/symbols.c     finds what each name stands for;
     references.c          finds each operand or argument that names a place;
     items.c               groups the statements of code into instructions;
     routines.c            finds where one routine ends and the next begins;
     jumps.c               links each jump to its target.  */

#ifndef SESES_TEXT_READ_READ_H
#define SESES_TEXT_READ_READ_H

#include "text/listing/listing.h"

/* Take LISTING through all the steps.  The caller has set its `context',
   `fragment' and `machine_code'.  */
void read_listing (struct listing *listing);

void find_references (struct listing *listing);
void find_items (struct listing *listing);
void find_routines (struct listing *listing);
void link_jumps (struct listing *listing);

#endif
