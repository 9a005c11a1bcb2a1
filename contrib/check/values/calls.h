/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a callee does to the abstract machine of its caller.  */

#ifndef CHECK_VALUES_CALLS_H
#define CHECK_VALUES_CALLS_H

#include "values/machine.h"

/* Sets MAY_WRITE in each function.  */
void find_written_registers (Program *program);

/* Changes MACHINE from its state at the callee's entry to its state after CALL
   returns.  */
void machine_return (const Program *program, Machine *machine, NodeId call);

#endif
