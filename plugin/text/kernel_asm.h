/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Nearly every asm statement of a kernel has labels and tables, so none is
   simple.  This finds out what the compiler may still count on around one.  */

#ifndef SESES_TEXT_KERNEL_ASM_H
#define SESES_TEXT_KERNEL_ASM_H

#include "text/fragment.h"

/* Whether TEXT, which has no comments, leaves the assembler as it found it. */
bool keeps_context (const struct asm_context *context, struct slice text);

/* Whether such a TEXT changes neither %r11 nor %r10.  It may still have a
   conditional jump that does not update the poison.  Hardening gives that jump
   a fence.  */
bool spares_poison (const struct asm_context *context, struct slice text,
                    const struct policy *policy);

#endif
