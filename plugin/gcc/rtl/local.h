/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Tells whether every call of a function is one that this pass will see.  */

#ifndef SESES_GCC_RTL_LOCAL_H
#define SESES_GCC_RTL_LOCAL_H

#include "gcc/compat.h"

/* Note the functions that the text of an asm names, while all bodies are still
   at hand.  */
void watch_names_in_asm (const char *plugin_name);

/* Whether only direct calls reach the function of NODE, from code of this unit
   that has the same level and `cfi'.  The call graph drops the calls of each
   function once it is compiled, so ask this before the first function is
   finished.  */
bool is_local_function (cgraph_node *node);

#endif
