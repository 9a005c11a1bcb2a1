/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Entries, landing pads, and the edges that instructions state outright.  */

#include "graph/stages.h"

/* Ample for sixteen masks behind the longest alignment padding.  */
#define LONGEST_MASK_RUN 160

static void
mark_entries (Program *program)
{
  FOR_EACH (function, program->functions)
    {
      NodeId first = node_at (program, function->address);
      if (first && (!function->is_cold || function->is_global))
        mark_entry (program, first,
                    function->is_declared ? ENTRY_FUNCTION : ENTRY_UNKNOWN);
    }
  /* A call within a function goes to a local subroutine, which has an edge
     instead.  */
  FOR_EACH_NODE (id, program)
    if (node (program, id)->insn.kind == INSN_CALL)
      {
        NodeId callee = direct_target (program, id);
        if (callee
            && function_of (program, callee) != function_of (program, id))
          mark_entry (program, callee, ENTRY_FUNCTION);
      }
}

/* Rule 9.  An edge that opens with masks leads to the instruction after them,
   so that other paths into the same masks see ordinary instructions.
   WRONG is the condition under which the edge is mispredicted.  */
static void
link_branch_edge (Program *program, NodeId branch, NodeId first, uint8_t wrong)
{
  NodeId landing = first, id = first;
  RegSet masked = 0;
  bool has_masks
      = rules_of (function_of (program, branch))->guards & GUARD_MASK;
  for (int i = 0; has_masks && i < LONGEST_MASK_RUN; i++)
    {
      const Insn *insn = &node (program, id)->insn;
      bool is_mask = insn->kind == INSN_MASK && insn->condition == wrong;
      if ((!is_mask && insn->kind != INSN_NOP)
          || !(id = successor (program, id)))
        break;
      if (is_mask)
        {
          masked |= effects_of (insn)->results;
          landing = id;
        }
    }
  for (id = first; id != landing; id = successor (program, id))
    node (program, id)->is_bypassed = true;
  add_edge (program, branch, landing, EDGE_PREDICTED, masked);
}

static void
link_node (Program *program, NodeId id)
{
  const Insn *insn = &node (program, id)->insn;
  NodeId next = successor (program, id), target = direct_target (program, id);
  if (target && node (program, target)->entry == ENTRY_FUNCTION)
    target = 0;

  if (insn->kind == INSN_BRANCH)
    {
      bool has_condition = insn->condition != NO_CONDITION;
      if (next)
        link_branch_edge (program, id, next, insn->condition);
      if (target)
        link_branch_edge (program, id, target,
                          insn->condition ^ has_condition);
      return;
    }
  if (next)
    add_edge (program, id, next, is_call (insn) ? EDGE_RETURN : EDGE_NEXT, 0);
  if (target)
    add_edge (program, id, target, EDGE_JUMP, 0);
}

static void
link_landing_pads (Program *program)
{
  uint64_t done = 0;
  FOR_EACH (site, program->unwind.call_sites)
    {
      NodeId pad = node_at (program, site->landing_pad);
      const Function *function = function_at (program, site->address);
      if (!pad || !function)
        continue;
      mark_entry (program, pad, ENTRY_LANDING_PAD);
      uint64_t address = site->address > done ? site->address : done;
      for (; address - site->address < site->size && address < function->end;
           done = ++address)
        {
          NodeId id = node_at (program, address);
          if (id)
            add_edge (program, id, pad, EDGE_UNWIND, 0);
        }
    }
}

void
link_direct_edges (Program *program)
{
  mark_entries (program);
  FOR_EACH_NODE (id, program)
    link_node (program, id);
  link_landing_pads (program);
}
