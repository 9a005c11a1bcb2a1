/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Recognizes the instructions that open a return sequence.  */

#ifndef SESES_TEXT_X86_RETURN_SLOT_H
#define SESES_TEXT_X86_RETURN_SLOT_H

#include "text/x86/operand.h"

/* INSN_TOUCHES_RETURN or INSN_INVERTS_RETURN if the instruction NAME with its
   OPERANDS is one, and otherwise 0.  */
unsigned return_slot_traits (struct slice name,
                             const struct operands *operands,
                             const struct dialect *dialect);

#endif
