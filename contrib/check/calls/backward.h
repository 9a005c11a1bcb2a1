/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A backward dataflow analysis that also goes from a callee to its calls.  */

#ifndef CHECK_BACKWARD_H
#define CHECK_BACKWARD_H

#include "calls/summary.h"

typedef struct
{
  /* The set before the node, from the set before a successor, or the set at
     the entry of its callee if that is in this file.  It is asked for one at a
     time, so the answer for a union must be the union of the answers.  */
  RegSet (*before) (const void *context, NodeId id, RegSet after,
                    RegSet callee);
  const void *context;
} Backward;

/* The least solution: the set before each node.  The caller frees it.  */
RegSet *solve_backward (const Program *program, const Backward *problem);

#endif
