/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Control that runs or jumps off the end of a function, as after a noreturn
   call, reaches whatever lies behind it.  An entry assumes the worst of all
   but %rsp, and a cold part assumes nothing.  */

#include "graph/stages.h"

/* The first instruction behind FUNCTION that is not padding.  */
static NodeId
node_behind (const Program *program, const Function *function)
{
  NodeId id = node_at (program, function->end);
  while (id && node (program, id)->is_padding
         && !function_of (program, id)->is_declared)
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
  NodeId behind = node_behind (program, function);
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

void
link_fall_offs (Program *program)
{
  FOR_EACH (function, program->functions)
    if (function->has_code)
      link_fall_offs_of (program, function);
}
