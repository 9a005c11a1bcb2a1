/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A worklist against the edges and the calls.  A call through a pointer has
   every function whose address is held as its callee; those share node 0, to
   keep the number of pairs linear.  */

#include "calls/backward.h"

#include <stdlib.h>

#define ANY_HELD 0

typedef struct
{
  uint64_t callee; /* A node.  */
  NodeId caller;
} Call;

typedef struct
{
  const Program *program;
  const Backward *problem;
  RegSet *before;
  bool *is_queued;
  VECTOR (Call) calls; /* By callee.  */
  VECTOR (NodeId) queue;
} Worklist;

static void
add_to (Worklist *work, NodeId id, RegSet more)
{
  if (!(more & ~work->before[id]))
    return;
  work->before[id] |= more;
  if (!work->is_queued[id])
    PUSH (work->queue, id);
  work->is_queued[id] = true;
}

static void
pass_through (Worklist *work, NodeId id, RegSet after, RegSet callee)
{
  add_to (work, id,
          work->problem->before (work->problem->context, id, after, callee));
}

/* The set before the node has grown.  */
static void
pass_back (Worklist *work, NodeId id)
{
  const Program *program = work->program;
  const Call *calls = work->calls.items;
  RegSet set = work->before[id];
  FOR_EACH_EDGE_IN (edge, program, id)
    pass_through (work, edge->from, set, 0);
  if (id == ANY_HELD || node (program, id)->entry == ENTRY_FUNCTION)
    for (size_t i = COUNT_UP_TO (work->calls, id);
         i && calls[i - 1].callee == id; i--)
      pass_through (work, calls[i - 1].caller, 0, set);
  if (node (program, id)->is_held)
    add_to (work, ANY_HELD, set);
}

RegSet *
solve_backward (const Program *program, const Backward *problem)
{
  size_t count = program->nodes.count;
  Worklist work = { .program = program,
                    .problem = problem,
                    .before = allocate_zeroed (count, sizeof (RegSet)),
                    .is_queued = allocate_zeroed (count, sizeof (bool)) };
  FOR_EACH_NODE (id, program)
    if (reaches_callee (program, id))
      {
        uint64_t address = callee_address (program, id);
        if (!address || node_at (program, address))
          PUSH (work.calls,
                (Call){ address ? node_at (program, address) : ANY_HELD, id });
      }
  SORT (work.calls);
  FOR_EACH_NODE (first, program)
    {
      pass_through (&work, first, 0, 0);
      while (work.queue.count)
        {
          NodeId id = POP (work.queue);
          work.is_queued[id] = false;
          pass_back (&work, id);
        }
    }
  free (work.is_queued);
  free (work.calls.items);
  free (work.queue.items);
  return work.before;
}
