/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The poison modes keep their promise only while store bypass is disabled, so
   each object with such code brings the start-up code that disables it.  */

#ifndef SESES_GCC_OUTPUT_STORE_BYPASS_H
#define SESES_GCC_OUTPUT_STORE_BYPASS_H

#include "gcc/compat.h"

/* FUNCTION has been printed under POLICY.  */
void note_store_bypass_need (tree function, const policy &policy);

/* Print that code after the unit's own, if any of its functions needs it.  */
void print_store_bypass_code ();

#endif
