/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finds the callee of a call or tail call, and looks up its summary.  */

#include "calls/summary.h"

/* endbr64, and the jump through the GOT.  */
#define LONGEST_STUB 2

bool
summary_join (Summary *summary, Summary other)
{
  bool changed = other.needs & ~summary->needs
                 || other.leaves_unsafe & ~summary->leaves_unsafe;
  summary->needs |= other.needs;
  summary->leaves_unsafe |= other.leaves_unsafe;
  return changed;
}

Summary
summary_at (const Program *program, uint64_t address)
{
  Summary summary = { .address = address };
  for (size_t i = COUNT_UP_TO (program->summaries, address);
       i && program->summaries.items[i - 1].address == address; i--)
    summary_join (&summary, program->summaries.items[i - 1]);
  return summary;
}

bool
reaches_callee (const Program *program, NodeId id)
{
  const Node *current = node (program, id);
  const Insn *insn = &current->insn;
  if (insn->kind == INSN_INDIRECT_JUMP)
    return !current->stays_inside && !current->returns;
  return is_call (insn)
         || (is_direct_jump (insn) && is_entry (program, insn->target));
}

static uint64_t
behind_stub (const Program *program, uint64_t address)
{
  for (int i = 0; i < LONGEST_STUB; i++)
    {
      const Insn *insn = &node (program, node_at (program, address))->insn;
      if (insn->kind == INSN_INDIRECT_JUMP)
        return insn->target;
      address = insn_end (insn);
    }
  return 0;
}

uint64_t
callee_address (const Program *program, NodeId id)
{
  uint64_t address = node (program, id)->insn.target;
  /* The linker resolves an undefined weak symbol to zero.  */
  if (!address && !is_indirect (&node (program, id)->insn))
    return program->image.external;
  const Function *function = function_at (program, address);
  /* A hardened stub has a record, and a summary like any function.  */
  if (function && is_plt (function->section) && !function->claim)
    function = function_at (program, address = behind_stub (program, address));
  /* The symbol of an ifunc names its resolver.  */
  return function && function->symbol
                 && function->symbol->type == STT_GNU_IFUNC
             ? 0
             : address;
}

Summary
callee_summary (const Program *program, NodeId id)
{
  if (!has_summaries (program) || !reaches_callee (program, id))
    return (Summary){ 0 };
  uint64_t address = callee_address (program, id);
  return address ? summary_at (program, address) : program->held;
}
