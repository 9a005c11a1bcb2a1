/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Adds the plugin's own code to the insn stream.  */

#ifndef SESES_GCC_RTL_INSERT_H
#define SESES_GCC_RTL_INSERT_H

#include "gcc/compat.h"

/* Emit TEXT as an asm statement, which works whatever the ISA options.  */
rtx_insn *emit_text_before (const char *text, rtx_insn *insn);
rtx_insn *emit_text_after (const char *text, rtx_insn *insn);

/* These add to the open sequence. emit_own adds TEXT, whose lines already
   start with MARK_OWN, and frees it. emit_trap adds the trap behind a jump of
   ours, if the policy asks for one.  */
void emit_own (text_buffer &text);
void emit_jump_to (rtx label);
void emit_trap ();

/* Close the open sequence, and put it before POSITION, or at the end of the
   function if that is null.  It gets the source line of OWNER.  */
void insert_sequence (rtx_insn *position, const rtx_insn *owner);

#endif
