/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Keeps what the RTL pass knows of a function until the filter asks for it,
   which is when GCC prints the function.  */

#ifndef SESES_GCC_OUTPUT_PLANS_H
#define SESES_GCC_OUTPUT_PLANS_H

#include "gcc/compat.h"

extern "C"
{
#include "gcc/output/filter.h"
}

/* The RTL pass announces the current function, and then each of its insns.  */
void announce_function (const function_plan &plan);
void announce_insn (const rtx_insn *insn, const piece &piece);

/* The plan of the function that is being printed, or null.  */
function_plan *current_plan ();

/* The piece of the insn that is being printed, or null.  */
const piece *current_piece ();

/* The current function has been printed.  Return its plan, with the counts
   that the filter has added.  */
const function_plan &finish_plan ();

/* From now on GCC prints the thunks that all functions share: retpolines,
   return thunks and __x86.get_pc_thunk.  */
void expect_shared_thunks ();

#endif
