/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A callee is taken to keep the registers that the ABI has it keep.  A
   compiler that knows the callee also counts on those that it never writes,
   and may leave the address of a table in one.  */

#include "values/calls.h"

#include "values/constants.h"

#include <stdlib.h>

/* A thunk is a load and a return sequence, with fences and padding.  */
#define LONGEST_THUNK 12

typedef struct
{
  uint64_t callee; /* These two are indices of functions.  */
  uint32_t caller;
} Transfer;

typedef VECTOR (Transfer) Transfers;

/* A mask changes nothing on a path that really runs.  */
static RegSet
written_by (const Function *function, const Insn *insn)
{
  bool is_mask = insn->kind == INSN_MASK || insn->kind == INSN_CHECK_MASK
                 || (has_property (function, PROPERTY_POISON)
                     && insn->operation->opcode == OP_OR
                     && insn->operation->from == REGNO_R11);
  return is_mask ? 0 : effects_of (insn)->results | stepped_by (insn);
}

static void
survey_node (Program *program, NodeId id, Transfers *transfers)
{
  const Node *current = node (program, id);
  const Insn *insn = &current->insn;
  Function *function = &program->functions.items[current->function];
  function->may_write |= written_by (function, insn);
  if (is_indirect (insn) && !current->has_stated_table)
    function->may_write = GENERAL_REGS;
  else if (is_direct_jump (insn) || insn->kind == INSN_CALL)
    {
      NodeId target = node_at (program, insn->target);
      if (!target)
        function->may_write = GENERAL_REGS;
      else if (node (program, target)->function != current->function)
        PUSH (*transfers, (Transfer){ node (program, target)->function,
                                      current->function });
    }
  if (insn_end (insn) == function->end && must_continue (insn)
      && insn->kind != INSN_NOP)
    function->may_write = GENERAL_REGS;
}

void
find_written_registers (Program *program)
{
  Function *functions = program->functions.items;
  Transfers transfers = { 0 };
  VECTOR (uint32_t) pending = { 0 };
  FOR_EACH_NODE (id, program)
    survey_node (program, id, &transfers);
  /* A table leads on to a cold part.  */
  FOR_EACH (edge, program->edges)
    if (node (program, edge->from)->function
        != node (program, edge->to)->function)
      PUSH (transfers, (Transfer){ node (program, edge->to)->function,
                                   node (program, edge->from)->function });
  SORT (transfers);
  for (uint32_t i = 0; i < program->functions.count; i++)
    PUSH (pending, i);
  while (pending.count)
    {
      uint32_t callee = POP (pending);
      for (size_t i = COUNT_UP_TO (transfers, callee);
           i && transfers.items[i - 1].callee == callee; i--)
        {
          Function *caller = &functions[transfers.items[i - 1].caller];
          if (functions[callee].may_write & ~caller->may_write)
            PUSH (pending, caller - functions);
          caller->may_write |= functions[callee].may_write;
        }
    }
  free (transfers.items);
  free (pending.items);
}

/* 32-bit code learns its address from a function that only loads its return
   address.  The register that gets it, or OPERAND_NONE.  */
static unsigned
thunk_register (const Program *program, uint64_t address)
{
  unsigned regno = OPERAND_NONE;
  for (int i = 0; i < LONGEST_THUNK && node_at (program, address); i++)
    {
      const Insn *insn = &node (program, node_at (program, address))->insn;
      const Operation *load = insn->operation;
      if (insn->kind == INSN_RETURN || insn->kind == INSN_JUMP)
        return regno;
      if (load->opcode == OP_MOVE && load->from == OPERAND_MEMORY
          && load->base == REGNO_SP && load->index == OPERAND_NONE
          && !load->displacement && regno == OPERAND_NONE)
        regno = load->to;
      else if (effects_of (insn)->results & GENERAL_REGS || is_call (insn))
        break;
      address = insn_end (insn);
    }
  return OPERAND_NONE;
}

/* True if VALUE is worth keeping in a register that the callee does not write.
   What is made from a label has been judged as an argument.  */
static bool
leads_to_table (const Program *program, const Value *value)
{
  FOR_EACH_TERM (term, value)
  if (term->kind != TERM_ENTRY
      && ((term->kind != TERM_ADDRESS && term->kind != TERM_INDEXED)
          || code_section_at (&program->image, term->base)))
    return false;
  return value->count;
}

/* The callee may also have saved and restored the register.  */
static Value
after_callee (const Program *program, const Value *value)
{
  Value result = value_of_flags (VALUE_UNKNOWN);
  FOR_EACH_TERM (term, value)
  if (term->kind == TERM_ADDRESS && section_at (&program->image, term->base)
      && !code_section_at (&program->image, term->base))
    {
      Value stale = value_of_term (*term);
      stale.terms[0].traits |= TERM_IS_STALE;
      stale.flags = VALUE_PAST_CALL;
      value_join (program, &result, &stale);
    }
  return result;
}

void
machine_return (const Program *program, Machine *machine, NodeId call)
{
  const Insn *insn = &node (program, call)->insn;
  if (!is_call (insn))
    return;
  Value site = value_of_term (address_term (insn, insn_end (insn), 0));
  machine_move_stack_pointer (machine, word_size (program));
  machine_clear_below_top (machine);
  unsigned thunk = insn->kind == INSN_CALL
                       ? thunk_register (program, insn->target)
                       : OPERAND_NONE;
  if (thunk != OPERAND_NONE)
    {
      machine_set_register (machine, call, thunk, site);
      return;
    }

  NodeId callee = insn->kind == INSN_CALL ? direct_target (program, call) : 0;
  RegSet written
      = callee ? function_of (program, callee)->may_write : GENERAL_REGS;
  for (RegSet regs = scratch_registers (program); regs; regs &= regs - 1)
    {
      Value *value = &machine->registers[first_regno (regs)];
      if (written & regs & -regs || !leads_to_table (program, value))
        *value = after_callee (program, value);
    }
  for (unsigned i = 0; i < machine->slot_count; i++)
    machine->slots[i].is_older_than_call = true;
  machine->holds_words = 0;
  machine->has_poison = false;
  machine->has_just_returned = true;
}
