/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Machines in a tenth of their size, for keeping.  Neighbouring blocks have
   nearly the same values, so each value is a number in a set.  */

#ifndef CHECK_PACKED_H
#define CHECK_PACKED_H

#include "intern.h"
#include "values/machine.h"

typedef struct PackedMachine PackedMachine;

/* Puts MACHINE in place of *PACKED, which may be null.  The caller frees it.
   VALUES is a set of Value.  */
void machine_pack (InternSet *values, PackedMachine **packed,
                   const Machine *machine);

void machine_unpack (const InternSet *values, Machine *machine,
                     const PackedMachine *packed);

#endif
