/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What GCC knows of a function's control flow and its code does not show.  The
   record states it, so that seses-check need not guess.  */

#ifndef SESES_GCC_RTL_HINTS_H
#define SESES_GCC_RTL_HINTS_H

#include "gcc/output/plans.h"

bool never_returns (rtx_insn *insn);

/* Add to PIECE what the record is to say of INSN.  */
void add_hint (piece &piece, rtx_insn *insn);

/* Give PLAN the labels of the current function whose addresses are held.  The
   list lasts until the next call.  */
void add_held_labels (function_plan &plan);

#endif
