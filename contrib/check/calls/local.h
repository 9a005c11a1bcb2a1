/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Local functions: those whose callers are all known.  Such a function may
   rely on any register that is safe at every call of it.  */

#ifndef CHECK_LOCAL_H
#define CHECK_LOCAL_H

#include "graph/program.h"

/* Sets IS_LOCAL in their entries.  */
void find_local_functions (Program *program);

/* The entry of such a function if the node calls or jumps to one, else 0.  */
NodeId local_callee (const Program *program, NodeId id);

#endif
