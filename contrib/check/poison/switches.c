/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finds these, each in one run of code with no other way into it:

        movslq  (B,I,4), X              mov     table(,I,8), X
        add     B, X
        or      I, %r11                 or      I, %r11
        jmp     *X                      jmp     *X

   Other instructions may come between, if they leave those registers alone.  A
   mask does, on a path that really runs.  The values that indirect/ has
   followed say which table it is.  */

#include "poison/switches.h"

#include "poison/state.h"
#include "values/value.h"

/* The last instruction ahead of ID to change one of REGS or the poison.  Zero
   if the run starts first.  */
static NodeId
last_change (const Program *program, NodeId id, RegSet regs)
{
  for (;;)
    {
      Edge edge = only_edge_in (program, id);
      if (!edge.from || edge.kind != EDGE_NEXT
          || node (program, id)->entry != ENTRY_NONE)
        return 0;
      id = edge.from;
      const Insn *insn = &node (program, id)->insn;
      if (!insn->length)
        return 0;
      if ((effects_of (insn)->results | stepped_by (insn))
              & (regs | REG_BIT (POISON_REGISTER))
          && !(reads_as_mask (insn) && insn->operation->to_size == 8))
        return id;
    }
}

static bool
loads_entry (const Operation *load, unsigned to, unsigned index, unsigned size)
{
  return load->opcode == (size == 4 ? OP_MOVE_SIGNED : OP_MOVE)
         && load->to == to && load->to_size == 8
         && load->from == OPERAND_MEMORY && load->from_size == size
         && load->index == index && load->scale == size && to != index
         && !load->has_segment && !load->has_narrow_address;
}

/* True if the node SUM adds BASE to the entry in DISTANCE that INDEX picks
   from BASE on.  */
static bool
adds_entry (const Program *program, NodeId sum, unsigned distance,
            unsigned base, unsigned index)
{
  if (distance >= OPERAND_MEMORY || base >= OPERAND_MEMORY || distance == base)
    return false;
  NodeId id = last_change (
      program, sum, REG_BIT (distance) | REG_BIT (base) | REG_BIT (index));
  const Operation *load = node (program, id)->insn.operation;
  return id && loads_entry (load, distance, index, 4) && load->base == base
         && !load->displacement;
}

/* The size of the entry that the tag at ID is the index of, for a jump to the
   register TARGET by way of TABLE.  Zero if that is not shown.  */
static unsigned
indexed_entry_size (const Program *program, NodeId id, unsigned target,
                    uint64_t table)
{
  const Operation *tag = node (program, id)->insn.operation;
  unsigned index = tag->from;
  if (tag->opcode != OP_OR || tag->to != POISON_REGISTER || tag->to_size != 8
      || index >= OPERAND_MEMORY || index == POISON_REGISTER
      || target >= OPERAND_MEMORY || target == index)
    return 0;
  id = last_change (program, id, REG_BIT (target) | REG_BIT (index));
  const Operation *last = node (program, id)->insn.operation;
  if (!id || last->to != target || last->to_size != 8)
    return 0;
  if (loads_entry (last, target, index, 8))
    return last->base == OPERAND_NONE && (uint64_t)last->displacement == table
               ? 8
               : 0;

  bool is_lea = last->opcode == OP_LEA && last->scale == 1
                && !last->displacement && !last->has_narrow_address;
  unsigned first = is_lea ? last->base : last->to;
  unsigned second = is_lea ? last->index : last->from;
  return (is_lea || last->opcode == OP_ADD)
                 && (adds_entry (program, id, first, second, index)
                     || adds_entry (program, id, second, first, index))
             ? 4
             : 0;
}

/* The instruction directly ahead of the jump at ID, fences aside.  */
static NodeId
tag_of (const Program *program, NodeId id)
{
  do
    id = only_edge_in (program, id).from;
  while (id && node (program, id)->insn.length
         && is_filler (&node (program, id)->insn));
  return id;
}

/* The dispatcher that is all that the node leads to, or zero.  A landing pad
   does not count, since it starts with nothing known.  */
static NodeId
dispatcher_of (const Program *program, NodeId id)
{
  NodeId next = 0;
  FOR_EACH_EDGE_OUT (edge, program, id)
    if (edge->kind != EDGE_UNWIND && next)
      return 0;
    else if (edge->kind != EDGE_UNWIND)
      next = edge->to;
  return node (program, id)->insn.kind == INSN_INDIRECT_JUMP
                 && node (program, id)->stays_inside
                 && !node (program, next)->insn.length
                 && node (program, next)->insn.target
             ? next
             : 0;
}

static unsigned
entry_size (const Program *program, NodeId jump)
{
  NodeId tag = tag_of (program, jump), next = dispatcher_of (program, jump);
  return tag && next
             ? indexed_entry_size (program, tag,
                                   node (program, jump)->insn.operation->from,
                                   node (program, next)->insn.target)
             : 0;
}

static uint64_t
read_case (const Program *program, uint64_t table, unsigned size, size_t index)
{
  Cursor cursor = cursor_at (&program->image, table + index * size);
  uint64_t address = size == 4 ? table + read_signed (&cursor, 4)
                               : read_unsigned (&cursor, 8);
  return cursor.overrun ? 0 : address;
}

static size_t
count_edges (const Program *program, NodeId id)
{
  size_t count = 0;
  FOR_EACH_EDGE_OUT (edge, program, id)
    count++;
  return count;
}

/* A dispatcher has an edge for each entry that leads to a label.  So if the
   first entries all do, there is no other.  */
static bool
has_right_checks (const Program *program, NodeId dispatcher, unsigned size)
{
  uint64_t table = node (program, dispatcher)->insn.target;
  for (size_t i = count_edges (program, dispatcher); i-- > 0;)
    {
      NodeId id = node_at (program, read_case (program, table, size, i));
      const Insn *first = &node (program, id)->insn;
      if (!id || node (program, id)->entry == ENTRY_FUNCTION
          || (first->kind == INSN_CHECK_INDEX
              && first->operation->immediate != (int64_t)i))
        return false;
    }
  return holds_constant_table (program, table);
}

void
mark_index_tags (Program *program)
{
  FOR_EACH_NODE (id, program)
    {
      if (node (program, id)->insn.length || !node (program, id)->insn.target)
        continue;
      unsigned tried = 0;
      bool is_right = false;
      FOR_EACH_EDGE_IN (edge, program, id)
        {
          unsigned size = entry_size (program, edge->from);
          if (size && !tried)
            is_right = has_right_checks (program, id, tried = size);
          if (is_right && size == tried
              && may_keep_poison (function_of (program, edge->from)))
            node (program, tag_of (program, edge->from))->insn.kind
                = INSN_TAG_INDEX;
        }
    }
}

size_t
count_cases (const Program *program, NodeId id)
{
  return node (program, tag_of (program, id))->insn.kind == INSN_TAG_INDEX
             ? count_edges (program, dispatcher_of (program, id))
             : 0;
}

uint64_t
case_at (const Program *program, NodeId id, size_t index)
{
  return read_case (program,
                    node (program, dispatcher_of (program, id))->insn.target,
                    entry_size (program, id), index);
}
