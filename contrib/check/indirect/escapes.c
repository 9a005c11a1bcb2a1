/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Judges the addresses of code that leave the registers: those that are
   stored, passed to a callee, or returned.  Other code may jump to them.  */

#include "indirect/resolver.h"
#include "values/run.h"

#include <stdlib.h>

/* How a value leaves the registers.  */
typedef enum
{
  ESCAPE_LEFT_BEHIND, /* In a register that the callee or caller should not
                         read.  */
  ESCAPE_PASSED,
  ESCAPE_STORED
} Escape;

/* The node passes on an address of code plus an unknown amount.  C may point
   into the bytes of a function, but not jump there.  Any code may work out
   where it was loaded, by taking something from an address.  And a kernel's
   assembly relocates its data by a symbol that lies at its first entry.  */
static void
escape_sum (Resolver *resolver, NodeId id, const Term *term)
{
  Program *program = resolver->program;
  const Function *user = function_of (program, id);
  if ((term->traits & TERM_IS_DISTANCE && user->claim)
      || ((has_property (user, HINT_COMPILED)
           || (program->record.is_kernel && user->claim))
          && is_entry (program, term->base)))
    note_guess (program, user, GUESS_TARGET);
  else
    PUSH (resolver->label_sums, (LabelSum){ id, term->base, false });
}

/* True if the node stores to other memory than its frame.  */
static bool
publishes (const Program *program, NodeId id)
{
  const Insn *insn = &node (program, id)->insn;
  return insn->operation->stores
         && !(effects_of (insn)->address
              & (REG_BIT (REGNO_SP) | REG_BIT (REGNO_BP)));
}

static void
escape_term (Resolver *resolver, NodeId id, const Term *term, Escape how)
{
  Program *program = resolver->program;
  const Function *user = function_of (program, id);
  if (term->kind == TERM_ENTRY && term->traits & TERM_HAS_BASE
      && (term->base == term->table || node_at (program, term->base)
          || term->traits & TERM_IS_SELF_RELATIVE))
    find_table (resolver, term, user)->is_passed_on = true;
  else if (term->kind == TERM_ENTRY && publishes (program, id)
           && stated_table (resolver, term))
    stated_table (resolver, term)->is_passed_on = true;
  if (term->kind == TERM_ADDRESS && how == ESCAPE_STORED && !user->claim
      && !(term->traits & TERM_IS_GUESS)
      && byte_kind_at (program, term->base) == BYTE_DATA)
    PUSH (resolver->data_stores, id);
  if ((term->kind != TERM_ADDRESS && term->kind != TERM_INDEXED)
      || byte_kind_at (program, term->base) != BYTE_INSTRUCTION
      || term->traits & TERM_IS_FROM_DATA
      || (term->traits & TERM_IS_GUESS
          && !believes_number (program, term->base, user)))
    return;

  NodeId label = node_at (program, term->base);
  if (term->traits & TERM_IS_OWN
      && (term->kind == TERM_ADDRESS || how != ESCAPE_STORED))
    {
      /* Code takes its own address to say where it is.  */
      if (how == ESCAPE_STORED)
        hold_address (resolver, term->base, HELD_MAYBE);
    }
  else if (term->kind == TERM_ADDRESS)
    {
      if (label || how != ESCAPE_LEFT_BEHIND)
        hold_address (resolver, term->base, HELD_SURELY);
    }
  else if (how != ESCAPE_LEFT_BEHIND && !(term->traits & TERM_IS_GUESS)
           && !is_site (&program->record, term->base))
    escape_sum (resolver, id, term);
}

/* Beside other cases, a sum with the address of a function comes from a path
   on which the register means something else, as with a variable that is not
   set there.  */
static bool
is_leftover (const Program *program, NodeId id, const Value *value,
             const Term *term)
{
  if (!(value->flags & (VALUE_UNKNOWN | VALUE_COMPUTED)))
    return false;
  if (term->kind == TERM_INDEXED)
    return term->traits & TERM_IS_FROM_ENTRY || is_entry (program, term->base);
  return term->traits & TERM_IS_FROM_ENTRY && function_of (program, id)->claim;
}

static void
escape (Resolver *resolver, NodeId id, const Value *value, Escape how)
{
  Program *program = resolver->program;
  FOR_EACH_TERM (term, value)
  if (!is_leftover (program, id, value, term))
    {
      if (!hold_picked_entries (resolver, term, value->mask))
        escape_term (resolver, id, term, how);
    }
  else if (how != ESCAPE_LEFT_BEHIND && !(term->traits & TERM_IS_GUESS)
           && code_section_at (&program->image, term->base))
    note_guess (program, function_of (program, id), GUESS_TARGET);
}

static void
escape_registers (Resolver *resolver, NodeId id, const Machine *machine,
                  RegSet passed)
{
  for (unsigned i = 0; i < COUNT_OF (machine->registers); i++)
    escape (resolver, id, &machine->registers[i],
            passed & REG_BIT (i) ? ESCAPE_PASSED : ESCAPE_LEFT_BEHIND);
}

/* What the node puts into memory or into a register that is not followed.  */
static void
escape_stored (Resolver *resolver, NodeId id, const Machine *machine)
{
  const Program *program = resolver->program;
  const Insn *insn = &node (program, id)->insn;
  const Operation *operation = insn->operation;
  Value value;
  if (operation->opcode == OP_ADD || operation->opcode == OP_SUBTRACT)
    {
      if (!operation->stores)
        return;
      value = machine_result (program, machine, id);
    }
  else if (operation->stores
           || effects_of (insn)->results & ~GENERAL_REGS & ~FLAG_REGS)
    value = machine_source (program, machine, id);
  else
    return;
  escape (resolver, id, &value, ESCAPE_STORED);
}

/* Threaded code keeps "&&label - &&base", and later adds the base again.  */
static void
note_subtraction (Resolver *resolver, NodeId id, const Machine *machine)
{
  const Program *program = resolver->program;
  if (node (program, id)->insn.operation->opcode != OP_SUBTRACT
      || !function_of (program, id)->claim)
    return;
  Value amount = machine_source (program, machine, id);
  const Term *term = sole_term (&amount, TERM_ADDRESS);
  if (term && function_at (program, term->base) == function_of (program, id)
      && !is_entry (program, term->base))
    PUSH (resolver->subtracted, term->base);
}

/* GCC lets all computed gotos of a function share one jump, where their cases
   may be more than a value has room for.  */
static void
hold_label_tables (Resolver *resolver, NodeId id, const Machine *machine)
{
  const Program *program = resolver->program;
  Opcode opcode = node (program, id)->insn.operation->opcode;
  if (opcode != OP_ADD && opcode != OP_SUBTRACT && opcode != OP_LEA)
    return;
  Value sum = machine_result (program, machine, id);
  FOR_EACH_TERM (term, &sum)
  if (is_label_plus_entry (program, term))
    escape_term (resolver, id, term, ESCAPE_STORED);
}

void
judge_escapes (Resolver *resolver, NodeId id, const Machine *machine)
{
  const Program *program = resolver->program;
  const Insn *insn = &node (program, id)->insn;
  RegSet results = REG_BIT (REGNO_AX) | REG_BIT (REGNO_DX);
  note_subtraction (resolver, id, machine);
  hold_label_tables (resolver, id, machine);
  if (is_return (insn))
    escape_registers (resolver, id, machine, results);
  else if (is_call (insn) || leaves_by_jump (program, id))
    escape_registers (resolver, id, machine, scratch_registers (program));
  else if (insn->kind != INSN_NOP)
    escape_stored (resolver, id, machine);
}

/* A sum that is jumped to is often still in a register at the return, and one
   finding says it all.  */
void
report_label_sums (Resolver *resolver)
{
  Program *program = resolver->program;
  VECTOR (uint64_t) jumped_to = { 0 };
  FOR_EACH (sum, resolver->label_sums)
    if (sum->is_target
        && function_at (program, sum->label) == function_of (program, sum->id))
      PUSH (jumped_to, sum->label);
  SORT (jumped_to);
  SORT (resolver->subtracted);
  FOR_EACH (sum, resolver->label_sums)
    {
      const Function *user = function_of (program, sum->id);
      if (HAS_ADDRESS (resolver->subtracted, sum->label))
        assume_plain_target (program, user,
                             has_property (user, HINT_COMPILED));
      else if (sum->is_target || function_at (program, sum->label) != user
               || !HAS_ADDRESS (jumped_to, sum->label))
        report_node (program, sum->id, FINDING_UNKNOWN_TARGET);
    }
  free (jumped_to.items);
}
