/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A function that can switch stacks before it has written to one may have been
   entered with a stack pointer that an untrusted caller chose, as an enclave
   is.  This marks the predicted edges that run on that stack.  */

#include "rules/stages.h"

#include <stdlib.h>

static bool
switches_stack (const Insn *insn)
{
  const Operation *operation = insn->operation;
  if (!insn->length || insn->kind == INSN_NOP)
    return false;
  switch (operation->opcode)
    {
    case OP_EXCHANGE:
      return (operation->to == REGNO_SP) != (operation->from == REGNO_SP);
    case OP_MOVE:
    case OP_MOVE_SIGNED:
    case OP_SELECT:
    case OP_POP:
      return operation->to == REGNO_SP && operation->from != REGNO_SP;
    case OP_LEA:
      return operation->to == REGNO_SP && operation->base != REGNO_SP;
    default:
      return false;
    }
}

static bool
writes_stack (const Insn *insn)
{
  return is_call (insn)
         || (insn->operation->stores
             && effects_of (insn)->address & REG_BIT (REGNO_SP));
}

typedef struct
{
  const Program *program;
  bool *is_marked;
  VECTOR (NodeId) pending;
} Search;

static void
mark (Search *search, NodeId id)
{
  if (search->is_marked[id]
      || writes_stack (&node (search->program, id)->insn))
    return;
  search->is_marked[id] = true;
  PUSH (search->pending, id);
}

static bool
stays_in_function (const Program *program, const Edge *edge)
{
  return edge->kind != EDGE_UNWIND
         && function_of (program, edge->from)
                == function_of (program, edge->to);
}

/* For each node, whether it can get to a switch with no write before.  */
static bool *
find_ways_to_switches (const Program *program)
{
  Search search = { program,
                    allocate_zeroed (program->nodes.count, sizeof (bool)),
                    { 0 } };
  FOR_EACH_NODE (id, program)
    if (switches_stack (&node (program, id)->insn))
      mark (&search, id);
  while (search.pending.count)
    {
      NodeId id = POP (search.pending);
      FOR_EACH_EDGE_IN (edge, program, id)
        if (stays_in_function (program, edge))
          mark (&search, edge->from);
    }
  free (search.pending.items);
  return search.is_marked;
}

/* True if a stack that is foreign ahead of EDGE is so on it too.  */
static bool
keeps_stack (const Program *program, const Edge *edge,
             const bool *leads_to_switch)
{
  const Insn *insn = &node (program, edge->from)->insn;
  return insn->kind != INSN_INDIRECT_JUMP && stays_in_function (program, edge)
         && (!switches_stack (insn) || leads_to_switch[edge->to]);
}

void
find_foreign_stacks (Program *program)
{
  bool *leads_to_switch = find_ways_to_switches (program);
  Search search = { program,
                    allocate_zeroed (program->nodes.count, sizeof (bool)),
                    { 0 } };
  FOR_EACH_NODE (id, program)
    if (leads_to_switch[id] && node (program, id)->entry == ENTRY_FUNCTION
        && !uses_poison (function_of (program, id)))
      mark (&search, id);
  while (search.pending.count)
    {
      NodeId id = POP (search.pending);
      FOR_EACH_EDGE_OUT (edge, program, id)
        if (keeps_stack (program, edge, leads_to_switch))
          mark (&search, edge->to);
    }
  FOR_EACH (edge, program->edges)
    edge->is_foreign = search.is_marked[edge->from]
                       && keeps_stack (program, edge, leads_to_switch);
  free (leads_to_switch);
  free (search.is_marked);
  free (search.pending.items);
}
