/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Control that runs off the end of a function, or into padding, must come to
   an instruction.  If it comes to data, to zeros or to the end of the section,
   what runs next is not known.  */

#include "graph/stages.h"

#include <stdlib.h>

typedef enum __attribute__ ((packed))
{
  END_NOT_KNOWN_YET,
  END_IN_CODE,
  END_IN_DATA,
  END_IN_FILL, /* In zeros outside the record's ranges, such as the linker's.
                */
  END_OUTSIDE  /* Behind the section.  */
} End;

static uint64_t
after_padding (const Insn *insn)
{
  return insn->kind == INSN_JUMP ? insn->target : insn_end (insn);
}

static bool
is_passed_through (const Node *current)
{
  const Insn *insn = &current->insn;
  return current->is_padding && insn->kind != INSN_BREAKPOINT
         && after_padding (insn) > insn->address;
}

static End
end_at (const Program *program, uint64_t address)
{
  ByteKind kind = byte_kind_at (program, address);
  if (kind == BYTE_DATA)
    return END_IN_DATA;
  if (!code_section_at (&program->image, address))
    return END_OUTSIDE;
  /* Bytes that do not decode have a finding of their own.  */
  if (node_at (program, address) || kind != BYTE_PADDING)
    return END_IN_CODE;
  return claim_at (&program->record, address) ? END_IN_DATA : END_IN_FILL;
}

/* Where control at ADDRESS comes to.  ENDS keeps the answer for each node of
   padding on the way.  */
static End
follow_padding (const Program *program, End *ends, uint64_t address)
{
  NodeId id = node_at (program, address), first = id;
  for (; is_passed_through (node (program, id)) && !ends[id];
       id = node_at (program, address))
    address = after_padding (&node (program, id)->insn);
  End end = ends[id] ? ends[id] : end_at (program, address);
  for (; first != id;
       first = node_at (program, after_padding (&node (program, first)->insn)))
    ends[first] = end;
  return end;
}

/* The node if it is a call or a hlt, or the call that it is the fence of; or
   else zero.  Any of these may be the last instruction of a function.  */
static NodeId
call_ending_at (const Program *program, NodeId id)
{
  const Insn *insn = &node (program, id)->insn;
  if (insn->kind == INSN_LFENCE)
    FOR_EACH_EDGE_IN (edge, program, id)
      if (edge->kind == EDGE_RETURN)
        return edge->from;
  return is_call (insn) || insn->kind == INSN_HALT ? id : 0;
}

/* CALL would return into data or zeros, so it is taken not to.  */
static void
take_for_last (Program *program, NodeId call, End end)
{
  const Function *function = function_of (program, call);
  if (!states_no_return (&program->record.hints,
                         insn_end (&node (program, call)->insn)))
    note_guess (program, function, GUESS_NO_RETURN);
  else
    program->calls_before_data += end == END_IN_DATA;
}

/* Control goes from the node to ADDRESS.  A compiler lets a path that cannot
   be taken run off the function, so with a record only data is suspect.  And
   any call may be one that never returns, as may a hlt.  */
static void
check_path (Program *program, End *ends, NodeId id, uint64_t address)
{
  const Function *function = function_of (program, id);
  const Insn *insn = &node (program, id)->insn;
  NodeId call = call_ending_at (program, id);
  bool is_call_site = call;
  /* Inside the function, explore.c has been here.  */
  if (address < function->end && address >= function->address
      && !is_call_before_data (program, id)
      && byte_kind_at (program, address) != BYTE_PADDING
      && !node (program, node_at (program, address))->is_padding)
    return;
  End end = follow_padding (program, ends, address);
  if (call && (end == END_IN_DATA || end == END_IN_FILL))
    take_for_last (program, call, end);
  if (end == END_IN_CODE
      || (function->claim && (is_call_site || end != END_IN_DATA)))
    return;
  if (end == END_IN_DATA || (end == END_IN_FILL && !is_call_site))
    add_finding (program, function, insn->address, FINDING_RUNS_INTO_DATA);
  else if (function->is_declared && !is_call_site
           && !(is_direct_jump (insn) && address == function->end))
    add_finding (program, function, insn->address, FINDING_UNKNOWN_TARGET);
}

static void
check_node (Program *program, End *ends, NodeId id)
{
  const Node *current = node (program, id);
  const Insn *insn = &current->insn;
  if (current->is_replacement || !insn->length)
    return;
  if (current->is_padding)
    {
      if (current->entry > ENTRY_UNKNOWN || current->entry == ENTRY_INDIRECT)
        check_path (program, ends, id, insn->address);
      return;
    }
  if (must_continue (insn) || insn->kind == INSN_HALT
      || (is_call (insn) && !is_rsb_unit (program, id)))
    check_path (program, ends, id, insn_end (insn));
  if (is_direct_jump (insn) && insn->target == function_of (program, id)->end)
    check_path (program, ends, id, insn->target);
}

void
report_dead_ends (Program *program)
{
  End *ends = allocate_zeroed (program->nodes.count, sizeof *ends);
  FOR_EACH_NODE (id, program)
    check_node (program, ends, id);
  /* A jump into padding.  */
  FOR_EACH (edge, program->edges)
    {
      const Node *from = node (program, edge->from),
                 *to = node (program, edge->to);
      bool jumps = !from->insn.length
                   || (!from->is_padding && edge->kind != EDGE_UNWIND
                       && insn_end (&from->insn) != to->insn.address);
      if (edge->from && jumps && to->is_padding && to->insn.length)
        check_path (program, ends, edge->to, to->insn.address);
    }
  free (ends);
}
