/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The data model that all stages share: looking up, adding and asking about
 * functions, nodes and edges.  It calls no stage.  */

#include "graph/program.h"

#include "elf/load.h"
#include "elf/relocate.h"
#include "elf/symtab.h"

#include <stdlib.h>

#define INT3 0xcc

Function *
function_at (const Program *program, uint64_t address)
{
  size_t count = COUNT_UP_TO (program->functions, address);
  Function *function = count ? &program->functions.items[count - 1] : NULL;
  return function && address < function->end ? function : NULL;
}

NodeId
node_at (const Program *program, uint64_t address)
{
  const Section *section = code_section_at (&program->image, address);
  return section
             ? node_of_byte (&program->starts,
                             section->code_offset + address - section->address)
             : 0;
}

bool
decode_at (const Program *program, uint64_t address, Insn *insn)
{
  const Section *section = code_section_at (&program->image, address);
  return section
         && decode (program->pool, &program->image, section, address, insn);
}

ByteKind
byte_kind_at (const Program *program, uint64_t address)
{
  const Section *section = code_section_at (&program->image, address);
  return section ? program->byte_kinds[section->code_offset + address
                                       - section->address]
                 : BYTE_UNEXPLAINED;
}

RegSet
scratch_registers (const Program *program)
{
  RegSet regs = REG_RANGE (REGNO_AX, 3);
  return program->image.long_mode ? regs | REG_RANGE (REGNO_SI, 6) : regs;
}

NodeId
next_node (const Program *program, const Function *function, uint64_t address)
{
  for (; address < function->end; address++)
    if (is_start (&program->starts, byte_index (function, address)))
      return node_of_byte (&program->starts, byte_index (function, address));
  return 0;
}

NodeId
node_after (const Program *program, const Function *function, NodeId id)
{
  const Node *current = node (program, id);
  return current->is_patched_in
             ? patch_node (program, id)->sibling
             : next_node (program, function, current->insn.address + 1);
}

NodeId
original_of (const Program *program, NodeId id)
{
  const Node *fork = node (program, id);
  return fork->is_patched_in && !fork->insn.length
             ? patch_node (program, id)->original
             : id;
}

bool
is_table_field (const Program *program, uint64_t place, unsigned size)
{
  const Patches *patches = &program->patches;
  size_t count = count_up_to (patches->fields.items, patches->sorted_fields,
                              sizeof (Span), place + size - 1);
  return count && place < patches->fields.items[count - 1].end;
}

static const Effects no_effects;
static const Operation no_operation = { .effects = &no_effects };

NodeId
add_node (Program *program, const Function *function, Insn insn)
{
  if (!insn.operation)
    insn.operation = &no_operation;
  PUSH (program->nodes,
        (Node){ insn, .function = function - program->functions.items });
  return program->nodes.count - 1;
}

void
set_effects (Program *program, NodeId id, Effects effects)
{
  Insn *insn = &node (program, id)->insn;
  insn->operation = pooled (program->pool, *insn->operation, effects);
}

static void
list_edge (Program *program, Edge edge)
{
  Node *source = node (program, edge.from), *target = node (program, edge.to);
  edge.next_out = source->first_out;
  edge.next_in = target->first_in;
  PUSH (program->edges, edge);
  source->first_out = target->first_in = program->edges.count - 1;
}

void
add_edge (Program *program, NodeId from, NodeId to, EdgeKind kind,
          uint16_t masked)
{
  Node *source = node (program, from), *target = node (program, to);
  if (kind == EDGE_NEXT && to == from + 1 && source->insn.length
      && source->function == target->function)
    source->runs_on = target->is_run_into = true;
  else
    list_edge (program, (Edge){ from, to, .masked = masked, .kind = kind });
}

void
add_fall_off (Program *program, NodeId from, NodeId to, EdgeKind kind)
{
  list_edge (program, (Edge){ from, to, .kind = kind, .falls_off = true });
}

Edge
only_edge_out (const Program *program, NodeId id)
{
  Edge edge = first_edge_out (program, id), none = { 0 };
  return edge.next_out ? none : edge;
}

Edge
only_edge_in (const Program *program, NodeId id)
{
  Edge edge = first_edge_in (program, id), none = { 0 };
  return edge.next_in ? none : edge;
}

void
mark_entry (Program *program, NodeId id, EntryKind entry)
{
  if (node (program, id)->entry < entry)
    node (program, id)->entry = entry;
}

Finding *
add_finding (Program *program, const Function *function, uint64_t address,
             FindingKind kind)
{
  PUSH (program->findings,
        (Finding){ .address = address,
                   .kind = kind,
                   .function = function - program->functions.items });
  return &program->findings.items[program->findings.count - 1];
}

void
note_guess (Program *program, const Function *function, Guess guess)
{
  program->functions.items[function - program->functions.items].guesses
      |= 1u << guess;
}

bool
is_call_before_data (const Program *program, NodeId id)
{
  const Insn *insn = &node (program, id)->insn;
  return is_call (insn) && byte_kind_at (program, insn_end (insn)) == BYTE_DATA
         && states_no_return (&program->record.hints, insn_end (insn));
}

bool
is_rsb_unit (const Program *program, NodeId id)
{
  const Insn *insn = &node (program, id)->insn;
  const Function *function = function_of (program, id);
  if (insn->kind != INSN_CALL || insn->target != insn_end (insn) + 1)
    return false;
  Cursor trap = cursor_at (&program->image, insn_end (insn));
  return (node (program, id)->is_replacement
              ? patch_node (program, id)->target != 0
              : insn->target < function->end)
         && read_unsigned (&trap, 1) == INT3;
}

bool
falls_through (const Program *program, NodeId id)
{
  const Insn *insn = &node (program, id)->insn;
  return !ends_path (insn) && insn_end (insn) < function_of (program, id)->end
         && !is_rsb_unit (program, id) && !is_call_before_data (program, id);
}

NodeId
successor (const Program *program, NodeId id)
{
  const Node *current = node (program, id);
  if (current->is_replacement)
    return patch_node (program, id)->next;
  return current->insn.length && falls_through (program, id)
             ? node_at (program, insn_end (&current->insn))
             : 0;
}

/* GCC leaves a jump to the very end of a function for
   __builtin_unreachable.  But its own cold part may lie there.  */
bool
has_direct_target (const Program *program, NodeId id)
{
  const Insn *insn = &node (program, id)->insn;
  const Function *function = function_of (program, id);
  if (!is_direct_jump (insn))
    return insn->kind == INSN_CALL;
  if (insn->target != function->end)
    return true;
  const Function *next = function_at (program, function->end);
  return next && next->is_cold && !function->is_cold && function->is_declared;
}

NodeId
direct_target (const Program *program, NodeId id)
{
  if (node (program, id)->is_replacement && patch_node (program, id)->target)
    return patch_node (program, id)->target;
  return has_direct_target (program, id)
             ? node_at (program, node (program, id)->insn.target)
             : 0;
}

bool
is_entry (const Program *program, uint64_t address)
{
  return is_external (&program->image, address)
         || node (program, node_at (program, address))->entry
                == ENTRY_FUNCTION;
}

bool
is_tail_call (const Program *program, NodeId id)
{
  const Insn *insn = &node (program, id)->insn;
  if (is_direct_jump (insn) && is_entry (program, insn->target))
    return true;
  return insn_end (insn) == function_of (program, id)->end
         && insn->kind != INSN_NOP && must_continue (insn)
         && is_entry (program, insn_end (insn));
}

bool
program_open (Program *program, char *bytes, size_t size, Error *error)
{
  *program = (Program){ 0 };
  Image *image = &program->image;
  if (!image_open (image, bytes, size, error)
      || !relocate_mapped (image, error)
      || !record_read (&program->record, image, error)
      || !unwind_read (&program->unwind, image, error))
    return false;

  program->pool = pool_new ();
  program->starts = starts_new (image->code_size);
  program->byte_kinds = allocate_zeroed (image->code_size, sizeof (ByteKind));
  PUSH (program->nodes, (Node){ .insn.operation = &no_operation });
  PUSH (program->edges, (Edge){ 0 });
  return true;
}

void
program_free (Program *program)
{
  free (program->functions.items);
  free (program->nodes.items);
  free (program->edges.items);
  free (program->summaries.items);
  pool_free (program->pool);
  starts_free (&program->starts);
  free (program->byte_kinds);
  free (program->findings.items);
  free (program->steps.items);
  free (program->patches.variants.items);
  free (program->patches.fields.items);
  free (program->patches.thunks.items);
  free (program->patches.nodes.items);
  unwind_free (&program->unwind);
  record_free (&program->record);
  image_close (&program->image);
}
