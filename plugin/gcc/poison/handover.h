/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What each way out of a function can hand over in %r11, at any level.  */

#ifndef SESES_GCC_POISON_HANDOVER_H
#define SESES_GCC_POISON_HANDOVER_H

#include "gcc/rtl/listing.h"

/* Set `handover' in the facts of LISTING.  */
void add_handovers (listing &listing);

/* Whether every exit of the function will hand over a tag or all ones.  The
   jump of a switch counts as an exit only in a function that keeps a
   poison.  */
bool hands_over_everywhere (const listing &listing);

/* The symbol or register that the call or indirect jump INSN goes to.  */
rtx target_of (const rtx_insn *insn);

/* Whether CALL goes to a routine that every C library has in assembly, such as
   memcpy.  Such a routine returns no tag, so a check after the call would
   always run its fence.  It is cheaper to let placement choose the fence.  */
bool calls_likely_assembly (const rtx_insn *call);

#endif
