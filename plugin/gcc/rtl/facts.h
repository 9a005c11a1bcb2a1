/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reduces one insn to the facts that placement needs.  */

#ifndef SESES_GCC_RTL_FACTS_H
#define SESES_GCC_RTL_FACTS_H

#include "gcc/compat.h"

/* Whether INSN, which is no asm statement, prints any instruction.  */
bool prints_code (rtx_insn *insn);

/* The facts of INSN.  The caller fills in `target', `entry_unsafe' and the
   frequencies.  */
insn_facts facts_of (rtx_insn *insn);

/* The cell of a hard register, and those of all the registers in X.  */
cell_set cell_of (unsigned regno);
cell_set cells_in (const_rtx x);

/* The first of CELLS, which are general registers.  */
rtx lowest_register (cell_set cells, machine_mode mode);

#endif
