/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Jumps through a table whose tag is the index.  Their cases need not wait for
   the load from the table, as they would with the address for a tag.  */

#ifndef SESES_GCC_POISON_SWITCHES_H
#define SESES_GCC_POISON_SWITCHES_H

#include "gcc/rtl/listing.h"

/* Before register allocation: make each index live as far as its jump.  */
void keep_indices_alive ();

/* Give HANDOVER_INDEX to the jumps of LISTING that gain by it.  */
void choose_index_tags (listing &listing);

/* The register that holds the index of the table jump INSN.  The set is empty
   if INSN is no such jump, or if the index cannot be traced to a register.  */
cell_set index_of_switch (rtx_insn *insn);

#endif
