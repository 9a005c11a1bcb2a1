/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A worklist carries the state of the poison along the edges.  This file says
   what entries and edges do to it.  Control that comes from other code counts
   as handed over, since rule P6 is checked where it leaves.  */

#include "poison/flow.h"

#include <stdlib.h>

typedef struct
{
  const Program *program;
  Poison *states;
  VECTOR (NodeId) queue;
  bool *is_queued;
} Solver;

static const Poison handed_over
    = { .holds = HOLDS_STRAY, .step = STEP_ARRIVED, .is_reached = true };

bool
takes_plain_poison (const Program *program, NodeId entry)
{
  return node (program, entry)->is_local
         && node (program, check_at (program, entry))->insn.kind == INSN_CHECK;
}

static Poison
poison_on_entry (const Program *program, NodeId id)
{
  Poison poison = handed_over;
  if (node (program, id)->entry != ENTRY_FUNCTION
      && node (program, id)->insn.kind != INSN_END_BRANCH
      && node (program, check_at (program, id))->insn.kind
             != INSN_CHECK_KERNEL)
    poison.step = STEP_NONE;
  poison.is_current = takes_plain_poison (program, id);
  return poison;
}

static Poison
poison_after_prediction (const Program *program, const Edge *edge,
                         const Poison *before, Poison poison)
{
  const Insn *from = &node (program, edge->from)->insn;
  bool is_sent = before->step == STEP_TAGGED || is_poisoned (before);
  poison.masked = 0;
  poison.is_fenced = false;

  /* A jump to the next instruction has one edge for both outcomes.  The edge
     may skip masks of rule 9, which write registers.  */
  if (from->kind == INSN_BRANCH && from->condition != NO_CONDITION
      && from->target != insn_end (from) && !edge->masked && !edge->falls_off)
    {
      bool is_taken
          = node (program, edge->to)->insn.address != insn_end (from);
      poison.step = before->step;
      return poison_after_branch (from->condition ^ is_taken, poison);
    }
  poison.ones &= ~edge->masked;
  poison.is_current = false;
  poison.step = from->kind != INSN_INDIRECT_JUMP ? STEP_NONE
                : before->step == STEP_INDEXED   ? STEP_AT_CASE
                : is_sent                        ? STEP_ARRIVED
                                                 : STEP_NONE;
  if (poison.holds & HOLDS_TAG || edge->masked & REG_BIT (POISON_REGISTER))
    poison.holds = HOLDS_STRAY;
  return poison;
}

/* True if the node is the nop that a call may be patched into.  What was
   handed to the callee then arrives at the return site.  */
static bool
skips_call (const Program *program, NodeId id, const Poison *before)
{
  const Node *nop = node (program, id);
  if (!nop->is_patched_in || nop->insn.kind != INSN_NOP || !nop->insn.length
      || nop->is_replacement)
    return false;
  NodeId fork = node_at (program, patch_node (program, id)->site);
  return only_edge_in (program, id).from == fork
         && is_call (&node (program, original_of (program, fork))->insn)
         && (before->step == STEP_KERNEL_TAGGED || before->step == STEP_TAGGED
             || before->step == STEP_ARRIVED || is_poisoned (before));
}

Poison
poison_across (const Program *program, const Edge *edge, const Poison *before)
{
  if (edge->kind == EDGE_RETURN || skips_call (program, edge->from, before))
    return handed_over;
  Poison after
      = poison_after (program, &node (program, edge->from)->insn, *before);
  return edge->kind == EDGE_PREDICTED
             ? poison_after_prediction (program, edge, before, after)
             : after;
}

static void
flow_into (Solver *solver, NodeId id, Poison poison)
{
  if (poison_meet (&solver->states[id], &poison) && !solver->is_queued[id])
    {
      solver->is_queued[id] = true;
      PUSH (solver->queue, id);
    }
}

/* Running into the next function is checked like a tail call, and a landing
   pad starts with nothing known.  */
static bool
carries_poison (const Program *program, const Edge *edge)
{
  return edge->kind != EDGE_UNWIND
         && !(edge->falls_off
              && node (program, edge->to)->entry == ENTRY_FUNCTION);
}

Poison *
solve_poison (const Program *program)
{
  size_t count = program->nodes.count;
  Solver solver = { .program = program,
                    .states = allocate_zeroed (count, sizeof (Poison)),
                    .is_queued = allocate_zeroed (count, sizeof (bool)) };
  for (NodeId id = count - 1; id; id--)
    if (node (program, id)->entry != ENTRY_NONE)
      flow_into (&solver, id, poison_on_entry (program, id));
  while (solver.queue.count)
    {
      NodeId id = POP (solver.queue);
      solver.is_queued[id] = false;
      FOR_EACH_EDGE_OUT (edge, program, id)
        if (carries_poison (program, edge))
          flow_into (&solver, edge->to,
                     poison_across (program, edge, &solver.states[id]));
    }
  free (solver.is_queued);
  free (solver.queue.items);
  return solver.states;
}
