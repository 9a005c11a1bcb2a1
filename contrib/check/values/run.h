/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What an instruction does to the abstract machine.  */

#ifndef CHECK_RUN_H
#define CHECK_RUN_H

#include "values/machine.h"

/* Applies the node ID to MACHINE.  After a call, MACHINE is the state at the
   callee's entry.  */
void machine_run (const Program *program, Machine *machine, NodeId id);

/* True if the node uses a register as the address of the GOT, though no
   earlier code shows that it holds that address.  */
bool guesses_got (const Program *program, const Machine *machine, NodeId id);

/* The operand that the node reads: what it stores, or where it jumps.  */
Value machine_source (const Program *program, const Machine *machine,
                      NodeId id);

/* What an addition, a move or the like puts into its first operand.  */
Value machine_result (const Program *program, const Machine *machine,
                      NodeId id);

#endif
