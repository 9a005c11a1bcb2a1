/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Control that runs or jumps off the end of a function, as after a noreturn
   call, reaches whatever lies behind it.  An entry assumes the worst of all
   but %rsp, and a cold part assumes nothing.  */

#include "graph/stages.h"

static bool
is_between_functions (const Program *program, NodeId id)
{
  return node (program, id)->is_padding
         && !function_of (program, id)->is_declared;
}

/* The first instruction from the node on that is no padding between
   functions.  */
static NodeId
skip_padding (const Program *program, NodeId id)
{
  while (is_between_functions (program, id))
    {
      const Insn *insn = &node (program, id)->insn;
      if (insn->kind == INSN_BREAKPOINT)
        return 0;
      id = node_at (program,
                    insn->kind == INSN_JUMP && insn->target > insn->address
                        ? insn->target
                        : insn_end (insn));
    }
  return id;
}

static void
fall_off (Program *program, NodeId from, NodeId to, EdgeKind kind)
{
  if (node (program, from)->insn.kind == INSN_BRANCH)
    kind = EDGE_PREDICTED;
  add_fall_off (program, from, to, kind);
}

static void
link_fall_offs_of (Program *program, const Function *function)
{
  NodeId behind = skip_padding (program, node_at (program, function->end));
  if (!behind)
    return;
  FOR_EACH_NODE_OF (id, program, function)
    {
      const Insn *insn = &node (program, id)->insn;
      if (is_direct_jump (insn) && insn->target == function->end
          && !direct_target (program, id))
        fall_off (program, id, behind, EDGE_JUMP);
      if (insn_end (insn) != function->end)
        continue;
      if (is_call (insn))
        fall_off (program, id, behind, EDGE_RETURN);
      else if (must_continue (insn))
        fall_off (program, id, behind, EDGE_NEXT);
    }
}

/* A jump into the padding is taken to run into the next function as well, even
   past a trap.  */
static void
link_jumps_into_padding (Program *program)
{
  for (size_t i = 1, count = program->edges.count; i < count; i++)
    {
      Edge edge = program->edges.items[i];
      const Function *padding = function_of (program, edge.to);
      if (!is_between_functions (program, edge.to) || padding->has_code
          || !function_of (program, edge.from)->has_code
          || edge.kind == EDGE_UNWIND)
        continue;
      NodeId behind = skip_padding (program, node_at (program, padding->end));
      if (behind)
        fall_off (program, edge.from, behind, edge.kind);
    }
}

void
link_fall_offs (Program *program)
{
  link_jumps_into_padding (program);
  FOR_EACH (function, program->functions)
    if (function->has_code)
      link_fall_offs_of (program, function);
}
