/* SPDX-License-Identifier: GPL-3.0-or-later */
/* This takes nothing from a name, so it serves a stripped file too, and the
   record can only rule a function out.  Code that runs into an entry from
   above has an edge there, and counts as one more caller.  */

#include "calls/local.h"

#include <stdlib.h>

static NodeId
entry_called_by (const Program *program, NodeId id)
{
  NodeId target = direct_target (program, id);
  return node (program, target)->entry == ENTRY_FUNCTION ? target : 0;
}

NodeId
local_callee (const Program *program, NodeId id)
{
  NodeId callee = entry_called_by (program, id);
  return node (program, callee)->is_local ? callee : 0;
}

typedef enum
{
  AHEAD_UNKNOWN, /* The start of a section, or bytes that were not read.  */
  AHEAD_TRAP,
  AHEAD_KNOWN
} Ahead;

/* What lies ahead of FUNCTION and the no-ops that align it.  */
static Ahead
what_is_ahead (const Program *program, const Function *function)
{
  uint64_t next = function->address;
  for (uint64_t at = next; at-- > function->section->address;)
    {
      NodeId id = node_at (program, at);
      const Node *found = node (program, id);
      if (byte_kind_at (program, at) == BYTE_DATA)
        return AHEAD_KNOWN;
      if (byte_kind_at (program, at) == BYTE_UNEXPLAINED)
        break;
      if (!id)
        continue;
      if (insn_end (&found->insn) != next
          || (found->is_padding && found->entry == ENTRY_INDIRECT
              && found->insn.kind != INSN_BREAKPOINT))
        break;
      next = at;
      if (found->insn.kind == INSN_BREAKPOINT)
        return AHEAD_TRAP;
      if (!found->is_padding || function_of (program, id)->has_code)
        return AHEAD_KNOWN;
    }
  return AHEAD_UNKNOWN;
}

static bool
is_out_of_reach (const Program *program, const Function *function)
{
  const Node *entry = node (program, node_at (program, function->address));
  return entry->entry == ENTRY_FUNCTION && !function->is_global
         && !entry->is_held && function->level != LEVEL_NONE
         && (!has_property (function, HINT_COMPILED)
             || has_property (function, HINT_LOCAL))
         && (uses_poison (function) || is_built_with_cfi (function));
}

void
find_local_functions (Program *program)
{
  bool *is_called = allocate_zeroed (program->nodes.count, sizeof *is_called);
  FOR_EACH_NODE (id, program)
    {
      NodeId callee = entry_called_by (program, id);
      if (callee && function_of (program, callee) != function_of (program, id))
        is_called[callee] = true;
    }
  FOR_EACH (function, program->functions)
    if (is_out_of_reach (program, function))
      {
        /* With no caller left, as after --gc-sections, only the producer's
           trap shows that the function was meant to have none elsewhere.  */
        NodeId id = node_at (program, function->address);
        Ahead ahead = what_is_ahead (program, function);
        node (program, id)->is_local
            = is_called[id] ? ahead != AHEAD_UNKNOWN
                            : ahead == AHEAD_TRAP && function->claim;
      }
  free (is_called);
}
