/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Code that a program rewrites while it runs, as a kernel does at boot.

       1:  jmp  slow                     .section .replacements
           .skip (4f-3f) - (. - 1b)      3:  rep movsb
       2:                                4:
           .section .table
           .long 1b - ., 3f - .
           .byte 2b - 1b, 4f - 3f

   The code from 1 to 2 is a patch site.  What stands there now, and each
   replacement, is a variant of it.  Whoever patches counts on the bytes of
   each, so guards go only around the site, and must serve them all.  */

#ifndef SESES_TEXT_PATCHING_PATCHING_H
#define SESES_TEXT_PATCHING_PATCHING_H

#include "text/layout/freeze.h"

/* Whether REFERENCE is an address of code in a table.  */
bool is_table_entry (const struct listing *listing,
                     const struct reference *reference);

/* Find the sites and their replacements by the shape of their tables.  */
void find_patch_sites (struct listing *listing);

/* A jump label is a jump that is turned into a nop and back.  Make an entry of
   each place that it may lead to.  */
void open_jump_labels (struct listing *listing);

/* Keep guards out of each variant.  */
void freeze_variants (struct freezer *freezer);

/* Find the sites that have no room for their fence and can be jumped around,
   and set their `detour'.  */
void plan_detours (struct listing *listing);

/* Give each site the facts of all its variants together, and make it a gap if
   no guard around it can make them meet the rules.  */
void merge_variants (struct listing *listing);

/* Whether JUMP and the place that it names lie in the same variant.  */
bool stays_in_variant (const struct listing *listing, const struct item *jump);

#endif
