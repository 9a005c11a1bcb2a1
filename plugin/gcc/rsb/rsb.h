/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Inserts the code that seses_rsb_fill and seses_rsb_guard ask for.  */

#ifndef SESES_GCC_RSB_RSB_H
#define SESES_GCC_RSB_RSB_H

#include "gcc/output/plans.h"

/* Add the sequences that the current function asks for, ahead of placement,
   and note them in PLAN's claim and tally.  */
void insert_rsb_sequences (function_plan &plan);

#endif
