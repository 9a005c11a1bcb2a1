/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Runs instructions on the abstract machine.  */

#include "values/run.h"

#include "values/constants.h"

/* The memory operand's address.  With IS_ACCESS a scaled index counts as
   unknown even if it is known, so that all of a table is looked at.  */
static Value
effective_address (const Program *program, const Machine *machine,
                   const Insn *insn, bool is_access)
{
  const Operation *operation = insn->operation;
  unsigned size = word_size (program);
  if (operation->has_segment)
    return value_of_flags (VALUE_UNKNOWN);

  Value address = value_of_term (term_for_displacement (program, insn));
  /* With its lowest case folded in, a table's address may lie in no section.
   */
  if (is_access && operation->base == OPERAND_NONE
      && operation->index != OPERAND_NONE
      && (program->image.type != ET_DYN
          || program->image.has_text_relocations))
    address.terms[0].kind = TERM_ADDRESS;
  if (operation->base < OPERAND_MEMORY)
    address = value_add (program, &machine->registers[operation->base],
                         &address, 1, size);
  if (operation->index == OPERAND_NONE)
    return address;
  Value index = is_access && operation->scale > 1
                    ? value_of_flags (VALUE_UNKNOWN)
                    : machine->registers[operation->index];
  return value_add (program, &address, &index, operation->scale, size);
}

static Value
read_operand (const Program *program, const Machine *machine, const Insn *insn,
              unsigned operand, unsigned size)
{
  if (operand < OPERAND_MEMORY)
    return machine->registers[operand];
  if (operand == OPERAND_IMMEDIATE)
    return value_of_term (term_for_immediate (program, insn));
  if (operand != OPERAND_MEMORY)
    return value_of_flags (VALUE_UNKNOWN);
  Value address = effective_address (program, machine, insn, true);
  return machine_load (program, machine, &address, size);
}

static void
write_operand (const Program *program, Machine *machine, NodeId id,
               unsigned operand, Value value)
{
  const Insn *insn = &node (program, id)->insn;
  unsigned size = insn->operation->to_size;
  if (operand == OPERAND_MEMORY)
    {
      Value address = effective_address (program, machine, insn, true);
      machine_store (machine, &address, size, &value);
    }
  else if (operand < OPERAND_MEMORY)
    {
      if (size < 4)
        {
          value_join (program, &value, &machine->registers[operand]);
          value = value_altered (program, &value);
        }
      machine_set_register (machine, id, operand, value);
    }
}

Value
machine_source (const Program *program, const Machine *machine, NodeId id)
{
  const Insn *insn = &node (program, id)->insn;
  return read_operand (program, machine, insn, insn->operation->from,
                       insn->operation->from_size);
}

static void
step_string_registers (const Program *program, Machine *machine, NodeId id)
{
  for (RegSet regs = stepped_by (&node (program, id)->insn); regs;
       regs &= regs - 1)
    {
      Value *value = &machine->registers[first_regno (regs)];
      *value = value_altered (program, value);
    }
}

static void
run_other (const Program *program, Machine *machine, NodeId id)
{
  const Insn *insn = &node (program, id)->insn;
  const Operation *operation = insn->operation;
  RegSet results = effects_of (insn)->results & GENERAL_REGS;
  bool stores = operation->stores && operation->to == OPERAND_MEMORY;
  machine->holds_words &= ~effects_of (insn)->results;
  if (!results && !stores)
    return;

  /* Other code has run, and has kept each register or put a word of its own
     there, as a callee would.  */
  if (results == (GENERAL_REGS & ALL_BUT_SP))
    {
      for (; results; results &= results - 1)
        {
          Value value = value_of_flags (VALUE_UNKNOWN);
          value_join (program, &value,
                      &machine->registers[first_regno (results)]);
          machine_set_register (machine, id, first_regno (results), value);
        }
      return;
    }

  /* A vector register is only a place to keep a value in.  */
  RegSet inputs = effects_of (insn)->inputs & GENERAL_REGS;
  bool is_copy = !inputs && effects_of (insn)->inputs & ~FLAG_REGS;
  Value result = value_of_flags (0);
  for (; inputs; inputs &= inputs - 1)
    value_join (program, &result, &machine->registers[first_regno (inputs)]);
  if (effects_of (insn)->sources
      && (operation->to == OPERAND_MEMORY
          || operation->from == OPERAND_MEMORY))
    {
      Value loaded = read_operand (program, machine, insn, OPERAND_MEMORY,
                                   word_size (program));
      value_join (program, &result, &loaded);
    }
  result = is_copy && stores ? value_of_flags (VALUE_UNKNOWN)
                             : value_altered (program, &result);
  if (stores)
    write_operand (program, machine, id, OPERAND_MEMORY, result);
  for (; results; results &= results - 1)
    machine_set_register (machine, id, first_regno (results), result);
}

/* True if VALUE is as good a pointer as one from memory: any address in it is
   one that the file names, and so holds.  */
static bool
is_whole_word (const Value *value)
{
  FOR_EACH_TERM (term, value)
  if (term->kind != TERM_ADDRESS || term->traits & ~TERM_IS_GUESS)
    return false;
  return !(value->flags & (VALUE_COMPUTED | VALUE_ALTERED));
}

/* GCC fills a table on the stack two labels at a time, and may then take the
   first target out of the vector register again.  */
static void
move_words (const Program *program, Machine *machine, NodeId id)
{
  const Insn *insn = &node (program, id)->insn;
  const Operation *operation = insn->operation;
  RegSet results = effects_of (insn)->results;
  RegSet inputs
      = effects_of (insn)->inputs | (results & ~effects_of (insn)->replaced);
  bool is_whole = !(inputs & ~GENERAL_REGS & ~machine->holds_words);
  for (inputs &= GENERAL_REGS; inputs; inputs &= inputs - 1)
    is_whole &= is_whole_word (&machine->registers[first_regno (inputs)]);
  if (operation->from == OPERAND_MEMORY)
    {
      Value loaded = read_operand (program, machine, insn, OPERAND_MEMORY,
                                   word_size (program));
      is_whole &= operation->from_size == 8 && is_whole_word (&loaded);
    }
  run_other (program, machine, id);
  if (is_whole && operation->to < OPERAND_MEMORY)
    machine_set_register (machine, id, operation->to,
                          value_of_flags (VALUE_UNKNOWN));
  else if (is_whole)
    machine->holds_words |= results & REG_RANGE (REGNO_VECTOR, 32);
}

Value
machine_result (const Program *program, const Machine *machine, NodeId id)
{
  const Insn *insn = &node (program, id)->insn;
  const Operation *operation = insn->operation;
  unsigned size = operation->to_size;
  if (operation->opcode == OP_LEA)
    {
      Value address = effective_address (program, machine, insn, false);
      return value_extended (program, &address, size, false);
    }
  Value source = read_operand (program, machine, insn, operation->from,
                               operation->from_size);
  if (operation->opcode == OP_MOVE || operation->opcode == OP_MOVE_SIGNED)
    return value_extended (program, &source, operation->from_size,
                           operation->opcode == OP_MOVE_SIGNED);

  Value old = read_operand (program, machine, insn, operation->to, size);
  if (operation->opcode != OP_SELECT)
    return value_add (program, &old, &source,
                      operation->opcode == OP_ADD ? 1 : -1, size);
  value_join (program, &old, &source);
  return old;
}

/* A check or a cleared %r11 starts the poison, and updates keep it.  That
   those change nothing on a path that really runs is rule P8.  */
static void
follow_poison (const Program *program, Machine *machine, NodeId id)
{
  const Function *function = function_of (program, id);
  const Insn *insn = &node (program, id)->insn;
  const Operation *operation = insn->operation;
  bool is_update
      = operation->opcode == OP_SELECT
        && (!function->claim || has_property (function, PROPERTY_POISON));
  bool restores = insn->kind == INSN_CHECK || insn->kind == INSN_CHECK_INDEX
                  || insn->kind == INSN_CHECK_KERNEL
                  || insn->kind == INSN_FORK_END;
  if (restores
      || (effects_of (insn)->results & REG_BIT (REGNO_R11) && !is_update))
    machine->has_poison
        = may_keep_poison (function)
          && (restores
              || (operation->opcode == OP_XOR && operation->to_size >= 4
                  && operation->from == REGNO_R11)
              || (operation->opcode == OP_MOVE && operation->to_size >= 4
                  && operation->from == OPERAND_IMMEDIATE
                  && !operation->immediate));
}

/* True if the `or' is one with 0, as a mask is.  */
static bool
is_idle_or (const Machine *machine, const Operation *operation)
{
  if (operation->from >= OPERAND_MEMORY || operation->to >= OPERAND_MEMORY)
    return false;
  const Term *number
      = sole_term (&machine->registers[operation->from], TERM_NUMBER);
  return (machine->has_poison && operation->from == REGNO_R11)
         || (number && !number->base && operation->to_size == 8);
}

/* Only a kernel has its stack in the upper half.  */
static void
spread_sign (const Program *program, Machine *machine, NodeId id)
{
  const Insn *insn = &node (program, id)->insn;
  unsigned regno = insn->operation->to;
  if (regno < OPERAND_MEMORY && !program->record.is_kernel
      && (int64_t)insn->address >= 0
      && sole_term (&machine->registers[regno], TERM_STACK))
    machine_set_register (machine, id, regno,
                          value_of_term ((Term){ .kind = TERM_NUMBER }));
  else
    run_other (program, machine, id);
}

/* Nothing but a check looks at the addresses in tags and checks.  False if the
   node is no step of one that changes a register.  */
static bool
run_poison_sequence (const Program *program, Machine *machine, NodeId id)
{
  const Insn *insn = &node (program, id)->insn;
  Value value = value_of_flags (VALUE_UNKNOWN);
  if (insn->kind == INSN_TAG_RETURN)
    value = machine_source (program, machine, id);
  else if (insn->kind < INSN_TAG_ADDRESS || insn->kind > INSN_CHECK
           || insn->kind == INSN_TAG_STORE)
    return false;
  machine_set_register (machine, id, insn->operation->to, value);
  return true;
}

static void
run_operation (const Program *program, Machine *machine, NodeId id)
{
  const Insn *insn = &node (program, id)->insn;
  const Operation *operation = insn->operation;
  Value value;
  switch (operation->opcode)
    {
    case OP_COMPARE:
    case OP_TEST:
      break;
    case OP_OTHER_STACK:
      machine_unknown (machine, id);
      break;
    case OP_OR:
      if (!is_idle_or (machine, operation))
        run_other (program, machine, id);
      break;
    case OP_SPREAD_SIGN:
      spread_sign (program, machine, id);
      break;
    case OP_AND:
      run_other (program, machine, id);
      if (operation->to < OPERAND_MEMORY && operation->to_size >= 4
          && operation->from == OPERAND_IMMEDIATE
          && (uint64_t)operation->immediate <= UINT8_MAX)
        machine->registers[operation->to].mask = operation->immediate;
      break;
    case OP_XOR:
    case OP_SET_CARRY:
    case OP_OTHER:
      run_other (program, machine, id);
      step_string_registers (program, machine, id);
      break;
    case OP_MOVE_WORDS:
      move_words (program, machine, id);
      break;
    case OP_PUSH:
      value = machine_source (program, machine, id);
      machine_push (machine, operation->to_size, &value);
      break;
    case OP_POP:
      value = machine_pop (program, machine, operation->to_size);
      write_operand (program, machine, id, operation->to, value);
      break;
    case OP_LEAVE:
      machine_set_register (machine, id, REGNO_SP,
                            machine->registers[REGNO_BP]);
      machine->registers[REGNO_BP]
          = machine_pop (program, machine, word_size (program));
      break;
    case OP_EXCHANGE:
      value = read_operand (program, machine, insn, operation->to,
                            operation->to_size);
      write_operand (program, machine, id, operation->to,
                     machine_source (program, machine, id));
      write_operand (program, machine, id, operation->from, value);
      break;
    default:
      if (operation->to == OPERAND_NONE)
        run_other (program, machine, id);
      else
        write_operand (program, machine, id, operation->to,
                       machine_result (program, machine, id));
    }
}

/* Callees that pop their arguments can make the slot with the GOT get lost.
   But "mov TABLE@GOTOFF(%ebx,%eax,4), %eax" shows where it is, if the table
   begins with a label of this function.  */
bool
guesses_got (const Program *program, const Machine *machine, NodeId id)
{
  const Image *image = &program->image;
  const Operation *operation = node (program, id)->insn.operation;
  if (image->long_mode || !image->got || operation->scale != 4
      || !operation->has_wide_displacement || operation->base >= OPERAND_MEMORY
      || operation->base == REGNO_SP)
    return false;
  const Term *known
      = sole_term (&machine->registers[operation->base], TERM_ADDRESS);
  Cursor table = cursor_at (
      image, wrap_address (image, image->got + operation->displacement));
  NodeId label = node_at (
      program, wrap_address (image, image->got + read_unsigned (&table, 4)));
  return label && !(known && known->base == image->got)
         && (function_of (program, label) == function_of (program, id)
             || function_of (program, label)->is_cold);
}

void
machine_run (const Program *program, Machine *machine, NodeId id)
{
  const Insn *insn = &node (program, id)->insn;
  if (insn->kind == INSN_NOP || insn->kind == INSN_LFENCE
      || insn->kind == INSN_BREAKPOINT)
    return;
  machine->has_just_returned = false;
  if (guesses_got (program, machine, id))
    machine->registers[insn->operation->base] = value_of_term (
        (Term){ .kind = TERM_ADDRESS, .base = program->image.got });
  follow_poison (program, machine, id);
  if (is_rsb_unit (program, id))
    machine_push (machine, word_size (program),
                  &(Value){ .flags = VALUE_UNKNOWN });
  else if (is_call (insn))
    {
      Value site = value_of_term (
          address_term (insn, insn_end (insn), TERM_IS_RETURN));
      machine_push (machine, word_size (program), &site);
    }
  /* These change nothing on a path that really runs.  */
  else if (insn->kind != INSN_MASK && insn->kind != INSN_CHECK_MASK
           && insn->kind != INSN_TOUCH_SLOT && insn->kind != INSN_INVERT_SLOT
           && !run_poison_sequence (program, machine, id))
    run_operation (program, machine, id);
}
