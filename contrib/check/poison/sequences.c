/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finds these, in code of a poison level.  X is any register but %r11.

        lea   f(%rip), X      INSN_TAG_ADDRESS
        or    X, %r11         INSN_TAG_DIRECT
        call  f

        or    $-128, %r11     INSN_TAG_KERNEL
        call  f

        or    X, %r11         INSN_TAG_INDIRECT
        call  *X

        or    (%rsp), %r11    INSN_TAG_RETURN
        mov   %r11, (%rsp)    INSN_TAG_STORE

   1:   lea   1b(%rip), X     INSN_CHECK_ADDRESS
        sub   X, %r11         INSN_CHECK

   f:   test  %r11, %r11      INSN_CHECK

   f:   sub   $-128, %r11     INSN_CHECK_KERNEL

        lfence                the end of a check, and its masks
        xor   %r11d, %r11d
        cmovne ONES, %r11
        cmovne ONES, X        INSN_CHECK_MASK

        sub   $INDEX, %r11    INSN_CHECK_INDEX
        cmovne ONES, %r11

        mov   %r11, X         INSN_FORK
        cmovb ONES, X         INSN_FORK_STEP, on any condition
        cmovae ONES, %r11     INSN_FORK_STEP, on its opposite
        test  %r11, %r11      INSN_FORK_STEP
        je    taken
        mov   X, %r11         INSN_FORK_END

   A jump serves as a call does.  No-ops and an endbr64 may follow "1:", and an
   immediate may be put in another register ahead of the sub.  The test opens a
   local function.  An assembler may add fences and no-ops anywhere.  In a PLT,
   "1:" may be an entry that only jumps to the check.  In a kernel, the call of
   a tracer may come ahead of the check.  */

#include "poison/sequences.h"

#include "patch/thunks.h"

/* The most instructions that may come ahead of a step, and do nothing.  */
#define LONGEST_LEAD 16

static Insn *
behind (const Program *program, const Insn *insn)
{
  Insn *next = &node (program, node_at (program, insn_end (insn)))->insn;
  for (int i = 0; i < LONGEST_LEAD && is_filler (next); i++)
    next = &node (program, node_at (program, insn_end (next)))->insn;
  return next;
}

static bool
is_wide (const Insn *insn, Opcode opcode, unsigned to, unsigned from)
{
  const Operation *operation = insn->operation;
  return insn->length && operation->opcode == opcode && operation->to_size == 8
         && operation->to == to && operation->from == from;
}

static bool
is_return_slot (const Operation *operation)
{
  return operation->base == REGNO_SP && operation->index == OPERAND_NONE
         && !operation->displacement && !operation->has_segment
         && !operation->has_narrow_address;
}

/* The first instruction from ADDRESS on that does anything.  */
static NodeId
skip_lead (const Program *program, uint64_t address)
{
  for (int i = 0; i <= LONGEST_LEAD; i++)
    {
      NodeId id = node_at (program, address);
      const Insn *insn = &node (program, original_of (program, id))->insn;
      if (insn->kind == INSN_JUMP
          && is_plt (function_of (program, id)->section))
        address = insn->target;
      else if (insn->kind == INSN_NOP || insn->kind == INSN_END_BRANCH
               || (program->record.is_kernel && calls_tracer (program, insn)))
        address = insn_end (insn);
      else
        return id;
    }
  return 0;
}

static bool
selects (const Insn *insn, unsigned to, unsigned condition)
{
  return is_wide (insn, OP_SELECT, to, insn->operation->from)
         && insn->condition == condition && insn->kind != INSN_MASK;
}

static void
mark_check_masks (const Program *program, const Insn *check)
{
  Insn *next = behind (program, check);
  if (next->length && next->operation->opcode == OP_MOVE)
    next = behind (program, next);
  if (next->kind != INSN_BRANCH)
    return;
  next = behind (program, next);
  if (!next->length || next->operation->opcode != OP_XOR)
    return;
  next = behind (program, next);
  if (!selects (next, POISON_REGISTER, CONDITION_NOT_EQUAL))
    return;
  unsigned ones = next->operation->from;
  for (next = behind (program, next);
       next->length && selects (next, next->operation->to, CONDITION_NOT_EQUAL)
       && next->operation->from == ones && next->operation->to != REGNO_SP
       && next->operation->to != POISON_REGISTER;
       next = behind (program, next))
    next->kind = INSN_CHECK_MASK;
}

static void
mark_fork (const Program *program, Insn *copy)
{
  unsigned scratch = copy->operation->to;
  Insn *steps[5];
  for (size_t i = 0; i < COUNT_OF (steps); i++)
    if (!(steps[i] = behind (program, i ? steps[i - 1] : copy))->length)
      return;
  unsigned condition = steps[0]->condition;
  if (!selects (steps[0], scratch, condition)
      || !selects (steps[1], POISON_REGISTER, condition ^ 1)
      || !is_wide (steps[2], OP_TEST, POISON_REGISTER, POISON_REGISTER)
      || steps[3]->kind != INSN_BRANCH
      || steps[3]->condition != CONDITION_EQUAL
      || !is_wide (steps[4], OP_MOVE, POISON_REGISTER, scratch))
    return;
  copy->kind = INSN_FORK;
  steps[0]->kind = steps[1]->kind = steps[2]->kind = INSN_FORK_STEP;
  steps[4]->kind = INSN_FORK_END;
}

/* Code that keeps no poison may mean the same instructions otherwise.  */
static void
mark_guard (Program *program, NodeId id)
{
  Insn *insn = &node (program, id)->insn;
  unsigned to = insn->operation->to;
  if (is_wide (insn, OP_MOVE, to, POISON_REGISTER) && to < OPERAND_MEMORY
      && to != POISON_REGISTER && to != REGNO_SP)
    mark_fork (program, insn);
  else if (is_wide (insn, OP_SUBTRACT, POISON_REGISTER, OPERAND_IMMEDIATE)
           && insn->kind != INSN_CHECK_KERNEL
           && selects (behind (program, insn), POISON_REGISTER,
                       CONDITION_NOT_EQUAL))
    insn->kind = INSN_CHECK_INDEX;
  else if (insn->kind == INSN_CHECK || insn->kind == INSN_CHECK_KERNEL)
    mark_check_masks (program, insn);
}

static void
mark_address (Program *program, NodeId id)
{
  Insn *lea = &node (program, id)->insn, *next = behind (program, lea);
  unsigned scratch = lea->operation->to;
  uint64_t address = lea->operation->displacement;
  const Insn *branch = behind (program, next);
  if (is_wide (next, OP_OR, POISON_REGISTER, scratch)
      && (branch->kind == INSN_CALL || branch->kind == INSN_JUMP)
      && branch->target == address)
    {
      lea->kind = INSN_TAG_ADDRESS;
      next->kind = INSN_TAG_DIRECT;
      return;
    }
  unsigned other = next->operation->to;
  if (other != scratch && other < POISON_REGISTER
      && is_wide (next, OP_OR, other, OPERAND_IMMEDIATE))
    next = behind (program, next);
  if (is_wide (next, OP_SUBTRACT, POISON_REGISTER, scratch)
      && skip_lead (program, address) == id)
    {
      lea->kind = INSN_CHECK_ADDRESS;
      next->kind = INSN_CHECK;
    }
}

static bool
has_kernel_tag (const Insn *insn, Opcode opcode)
{
  return is_wide (insn, opcode, POISON_REGISTER, OPERAND_IMMEDIATE)
         && insn->operation->immediate == KERNEL_TAG;
}

static void
mark_node (Program *program, NodeId id)
{
  Insn *insn = &node (program, id)->insn;
  const Operation *operation = insn->operation;
  if (is_wide (insn, OP_LEA, operation->to, OPERAND_MEMORY)
      && operation->base == OPERAND_RIP && !operation->has_narrow_address
      && operation->to != POISON_REGISTER && operation->to != REGNO_SP)
    mark_address (program, id);
  if (!is_wide (insn, OP_OR, POISON_REGISTER, operation->from))
    return;
  Insn *next = behind (program, insn);
  if (operation->from < OPERAND_MEMORY && operation->from != POISON_REGISTER
      && is_indirect (next) && next->operation->from == operation->from)
    insn->kind = INSN_TAG_INDIRECT;
  else if (operation->from == OPERAND_MEMORY && is_return_slot (operation)
           && is_wide (next, OP_MOVE, OPERAND_MEMORY, POISON_REGISTER)
           && is_return_slot (next->operation))
    {
      insn->kind = INSN_TAG_RETURN;
      next->kind = INSN_TAG_STORE;
    }
}

void
mark_poison_sequences (Program *program)
{
  FOR_EACH (function, program->functions)
    {
      if (!may_keep_poison (function) || !program->image.long_mode)
        continue;
      bool has_guards
          = !function->claim || has_property (function, PROPERTY_POISON);
      Insn *first
          = &node (program, skip_lead (program, function->address))->insn;
      if (has_guards && has_kernel_tag (first, OP_SUBTRACT))
        first->kind = INSN_CHECK_KERNEL;
      FOR_EACH_NODE_OF (id, program, function)
        {
          Insn *insn = &node (program, id)->insn;
          mark_node (program, id);
          if (has_guards && has_kernel_tag (insn, OP_OR))
            insn->kind = INSN_TAG_KERNEL;
          else if (has_guards)
            mark_guard (program, id);
        }
      if (is_wide (first, OP_TEST, POISON_REGISTER, POISON_REGISTER))
        first->kind = INSN_CHECK;
    }
}

NodeId
check_at (const Program *program, NodeId entry)
{
  NodeId id = skip_lead (program, node (program, entry)->insn.address);
  InsnKind kind = node (program, id)->insn.kind;
  return kind == INSN_CHECK_ADDRESS || kind == INSN_CHECK
                 || kind == INSN_CHECK_KERNEL
             ? id
             : 0;
}
