/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Jumps and calls to the thunks of -mfunction-return and -mindirect-branch. */

#ifndef SESES_TEXT_X86_THUNK_H
#define SESES_TEXT_X86_THUNK_H

#include "text/x86/instruction.h"

bool names_return_thunk (const struct instruction *instruction);

/* The same, or the thunk of a return through a register, as 32-bit code makes
   when it pops its arguments.  RTL shows both as a plain return.  */
bool returns_by_thunk (const struct instruction *instruction);

/* If INSTRUCTION leads to such a thunk, give it the facts of the return or the
   indirect branch that it stands for.  */
void see_through_thunk (const struct name_table *mnemonics,
                        const struct dialect *dialect, bool cfi,
                        struct instruction *instruction);

#endif
