/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What each way out of a function can hand over in %r11, at any level.  */

#ifndef SESES_GCC_POISON_HANDOVER_H
#define SESES_GCC_POISON_HANDOVER_H

#include "gcc/rtl/listing.h"

/* Set `handover' in the facts of LISTING.  */
void add_handovers (listing &listing);

/* Whether every way out of the function will have a tag or all ones.  The
   jump of a switch is one only in a function that keeps a poison.  */
bool hands_over_everywhere (const listing &listing);

/* The symbol or register that the call or indirect jump INSN goes to.  */
rtx target_of (const rtx_insn *insn);

/* Whether CALL goes to a routine that every C library has in assembly.  A
   check behind it would always meet its fence, and placement does better with
   its own.  */
bool calls_likely_assembly (const rtx_insn *call);

#endif
