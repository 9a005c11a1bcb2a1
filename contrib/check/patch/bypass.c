/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Code may look at the first byte of a site, and go there only once that has
   changed.  The original is then never run, not even on a wrong path:

           cmpb  $BYTE, site(%rip); lfence; jne 1f
           ...
       1:  lfence
     site:  */

#include "patch/bypass.h"

#define NOT_EQUAL 5 /* As in the opcode of jne.  */

/* The one node that leads to ID if that is of KIND, or else zero.  */
static NodeId
only_way_to (const Program *program, NodeId id, InsnKind kind)
{
  NodeId from = 0;
  if (!id || node (program, id)->entry != ENTRY_NONE)
    return 0;
  FOR_EACH_EDGE_IN (edge, program, id)
    {
      const Node *source = node (program, edge->from);
      if (source->is_padding && !source->is_reached)
        continue;
      if (from)
        return 0;
      from = edge->from;
    }
  return node (program, from)->insn.kind == kind ? from : 0;
}

bool
is_original_bypassed (const Program *program, uint64_t site)
{
  NodeId landing = only_way_to (program, node_at (program, site), INSN_LFENCE);
  NodeId branch = only_way_to (program, landing, INSN_BRANCH);
  NodeId fence = only_way_to (program, branch, INSN_LFENCE);
  NodeId compare = only_way_to (program, fence, INSN_PLAIN);
  const Insn *jump = &node (program, branch)->insn;
  const Operation *test = node (program, compare)->insn.operation;
  return compare && jump->condition == NOT_EQUAL
         && jump->target == node (program, landing)->insn.address
         && test->opcode == OP_COMPARE && test->to == OPERAND_MEMORY
         && test->to_size == 1 && test->base == OPERAND_RIP
         && !test->has_segment && !test->has_narrow_address
         && (uint64_t)test->displacement == site
         && test->from == OPERAND_IMMEDIATE
         && (uint8_t)test->immediate
                == byte_at (function_at (program, site), site);
}
