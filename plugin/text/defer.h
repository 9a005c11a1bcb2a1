/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The plugin cannot decode .byte, open an .include or see a macro that came by
   -Wa.  Where seses-as is the assembler, it leaves such an asm as it was
   written, between two marks.  The first says all that a fragment needs:

       .set  ".Lseses_deferred mode=flow:cfi=on:... 0 ffef 10 ...", 1
       .warning "seses: gap: ..."
       ASM
       .set  ".Lseses_deferred", 0

   seses-as takes out the warning, so only another assembler prints it.  */

#ifndef SESES_TEXT_DEFER_H
#define SESES_TEXT_DEFER_H

#include "text/listing/listing.h"

/* Whether LISTING, whose hardening has been planned, is left to seses-as.  */
bool is_deferred (const struct listing *listing);
void write_deferred (const struct listing *listing, struct text_buffer *out);

enum deferral_mark
{
  MARKS_NOTHING,
  MARKS_BEGINNING,
  MARKS_END,
  MARKS_NONSENSE /* As from another version of the plugin.  */
};

/* What STATEMENT marks.  For a beginning, fill in the settings of FRAGMENT,
   and set *RANGE to one more than the number of its range, or to 0 for none.
 */
enum deferral_mark read_deferral_mark (const struct statement *statement,
                                       struct fragment *fragment,
                                       unsigned long *range);

#endif
