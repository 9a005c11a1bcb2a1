/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What follows from bare returns, which cfi=off allows.

   A function that may end in one leaves registers unsafe, and a caller with
   cfi=on must not count on rule 6.  That passes on through tail calls.

   And on the wrong path a mask turns a pointer into %rsp, so a store through
   it may write the return address, which a bare return then uses.  So may one
   through a constant that has been counted past its bound.  */

#include "rules/returns.h"

#include "calls/backward.h"
#include "calls/local.h"

#include <stdlib.h>

typedef struct
{
  const Program *program;
  const State *states;
} Context;

/* Where a function with no level goes wrong is its own finding.  */
static bool
allows_bare_return (const Function *function)
{
  return (!function->cfi || uses_poison (function))
         && function->level != LEVEL_NONE;
}

bool
has_bare_returns (const Program *program)
{
  FOR_EACH (function, program->functions)
    if (function->has_code && allows_bare_return (function))
      return true;
  FOR_EACH (summary, program->summaries)
    if (summary->leaves_unsafe)
      return true;
  return program->held.leaves_unsafe;
}

static RegSet
left_unsafe (const void *data, NodeId id, RegSet after, RegSet callee)
{
  const Context *context = data;
  const Program *program = context->program;
  const Node *current = node (program, id);
  bool is_bare = allows_bare_return (function_of (program, id));

  /* Under rule P6 no wrong path returns to an address that it has stored.  */
  RegSet excluded = uses_poison (function_of (program, id)) ? BARE_RETURN : 0;
  if (is_bare && (is_return (&current->insn) || current->returns))
    return after | ((context->states[id].unsafe | BARE_RETURN) & ~excluded);
  if (is_call (&current->insn) || !reaches_callee (program, id))
    return after;
  /* What lies out of sight is most likely built in the same way.  */
  if (is_bare && !node_at (program, callee_address (program, id)))
    return ALL_BUT_SP & ~excluded;
  return after | callee | callee_summary (program, id).leaves_unsafe;
}

void
find_unsafe_results (Program *program, const State *states)
{
  Context context = { program, states };
  RegSet *left
      = solve_backward (program, &(Backward){ left_unsafe, &context });
  FOR_EACH_NODE (id, program)
    {
      const Node *entry = node (program, id);
      if (!left[id] || entry->entry != ENTRY_FUNCTION)
        continue;
      PUSH (program->summaries,
            (Summary){ entry->insn.address, 0, left[id] & ALL_BUT_SP });
      if (entry->is_held)
        program->held.leaves_unsafe |= left[id] & ALL_BUT_SP;
    }
  SORT (program->summaries);
  free (left);
}

/* Not empty if a bare return can follow with no barrier before it.  */
static RegSet
exposed_before (const void *context, NodeId id, RegSet after, RegSet callee)
{
  const Program *program = context;
  const Node *current = node (program, id);
  const Insn *insn = &current->insn;
  (void)callee;
  if (is_barrier (insn))
    return 0;
  bool is_tail = !is_call (insn) && reaches_callee (program, id);
  if (!function_of (program, id)->cfi
      && (is_return (insn) || current->returns || is_tail))
    return BARE_RETURN;
  return after
         | (is_tail ? callee_summary (program, id).leaves_unsafe & BARE_RETURN
                    : 0);
}

/* The constants that the instruction at ID lets through a prediction.  */
static RegSet
spared_constants (const State *states, NodeId id)
{
  const State *state = &states[id];
  if (!state->is_reached)
    return 0;
  return state->constants
         & ~(state->facts & FACT_FRAME_POINTER ? REG_BIT (REGNO_BP) : 0);
}

/* For each node, the registers that a mask may have turned into %rsp, that
   were spared as constants, or that were computed from such.  */
static RegSet *
find_masked (const Program *program, const State *states)
{
  RegSet *masked = allocate_zeroed (program->nodes.count, sizeof *masked);
  VECTOR (NodeId) pending = { 0 };
  FOR_EACH (edge, program->edges)
    if (edge->kind == EDGE_PREDICTED)
      {
        masked[edge->to]
            |= edge->masked | spared_constants (states, edge->from);
        PUSH (pending, edge->to);
      }
  while (pending.count)
    {
      NodeId id = POP (pending);
      const Insn *insn = &node (program, id)->insn;
      const Effects *effects = effects_of (insn);
      RegSet after = is_barrier (insn) ? 0 : masked[id] & ~effects->replaced;
      if (masked[id] & effects->inputs && !effects->sources
          && !is_barrier (insn))
        after |= effects->results & ~FLAG_REGS;
      NodeId callee = local_callee (program, id);
      if (callee && after & ~masked[callee])
        {
          masked[callee] |= after;
          PUSH (pending, callee);
        }
      FOR_EACH_EDGE_OUT (edge, program, id)
        if (after & ~masked[edge->to] && edge->kind != EDGE_UNWIND)
          {
            masked[edge->to] |= after;
            PUSH (pending, edge->to);
          }
    }
  free (pending.items);
  return masked;
}

static bool
allows_masks (const Program *program)
{
  FOR_EACH (function, program->functions)
    if (rules_of (function)->guards & GUARD_MASK)
      return true;
  return false;
}

bool *
find_stores_at_return (const Program *program, const State *states)
{
  if (!allows_masks (program))
    return NULL;
  bool *found = allocate_zeroed (program->nodes.count, sizeof *found);
  RegSet *masked = find_masked (program, states);
  RegSet *exposed
      = solve_backward (program, &(Backward){ exposed_before, program });
  FOR_EACH_NODE (id, program)
    {
      const Insn *insn = &node (program, id)->insn;
      found[id] = exposed[id] && insn->operation->stores
                  && masked[id] & effects_of (insn)->address;
    }
  free (masked);
  free (exposed);
  return found;
}
