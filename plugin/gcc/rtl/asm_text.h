/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The text of an asm statement, ahead of the time when GCC prints it.  */

#ifndef SESES_GCC_RTL_ASM_TEXT_H
#define SESES_GCC_RTL_ASM_TEXT_H

#include "gcc/compat.h"

bool is_asm_statement (const rtx_insn *insn);

location_t asm_location (rtx_insn *insn);

/* The general registers that the asm statement INSN writes or clobbers, and
   does not read.  */
cell_set overwritten_by_asm (const rtx_insn *insn);

/* Append to OUT the text of the asm statement INSN with its operands filled
   in.  Return false if its template is malformed, which GCC reports later.  */
bool expand_asm_text (rtx_insn *insn, text_buffer *out);

#endif
