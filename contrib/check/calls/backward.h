/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A backward dataflow analysis that also goes from a callee to its calls.  */

#ifndef CHECK_BACKWARD_H
#define CHECK_BACKWARD_H

#include "calls/summary.h"

typedef struct
{
  /* The transfer function.  Returns the set before the node ID.  AFTER is the
     set before one successor, and CALLEE the set at the entry of the node's
     callee, if that is in this file.  The solver passes one contribution at a
     time, so the function must distribute over union.  */
  RegSet (*before) (const void *context, NodeId id, RegSet after,
                    RegSet callee);
  const void *context;
} Backward;

/* The least solution: the set before each node.  The caller frees it.  */
RegSet *solve_backward (const Program *program, const Backward *problem);

#endif
