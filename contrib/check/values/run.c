/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Runs instructions on the abstract machine.  A callee is taken to keep the
 registers that the ABI has it keep.  */

#include "values/run.h"

/* A thunk is a load and a return sequence, with fences and padding.  */
#define LONGEST_THUNK 12

#define END_BRANCH_LENGTH 4

#define LARGEST_BIAS 256

static Term
address_term (const Insn *insn, uint64_t address, unsigned traits)
{
  if (address == insn->address || address == insn_end (insn))
    traits |= TERM_IS_OWN;
  return (Term){ .kind = TERM_ADDRESS, .base = address, .traits = traits };
}

static Term
term_for_constant (const Program *program, const Insn *insn, uint64_t constant,
                   bool is_wide)
{
  const Image *image = &program->image;
  uint64_t address = wrap_address (image, constant);
  Term number = { .kind = TERM_NUMBER, .base = constant };
  if (!is_wide)
    return number;
  const Section *section = section_at (image, address);
  if (!section || !section->is_code)
    return (section && (image->type != ET_DYN || image->has_text_relocations))
                   || (image->type == ET_REL && is_external (image, address))
               ? address_term (insn, address, 0)
               : number;
  if (holds_pointer (image, insn->address, insn->length, address))
    return address_term (insn, address, 0);
  return image->type == ET_EXEC && !image->has_all_relocations
             ? address_term (insn, address, TERM_IS_GUESS)
             : number;
}

Term
term_for_immediate (const Program *program, const Insn *insn)
{
  return term_for_constant (program, insn, insn->operation->immediate,
                            insn->operation->has_wide_immediate);
}

/* True if only an endbr64 lies between ADDRESS and the instruction.  */
static bool
is_just_before (const Program *program, const Insn *insn, uint64_t address)
{
  if (insn->address - address != END_BRANCH_LENGTH)
    return false;
  return node (program, node_at (program, address))->insn.kind
         == INSN_END_BRANCH;
}

/* "lea table-8(%rip)" may lead into the code that happens to lie ahead of the
   table.  In an object the relocation tells.  In a linked file it is taken to
   be so just ahead of data, inside another function that has a record.  */
static bool
is_biased_data (const Program *program, const Insn *insn, uint64_t address)
{
  const Image *image = &program->image;
  const Function *function = function_at (program, address);
  if (!function || function == function_at (program, insn->address))
    return false;
  if (image->type == ET_REL)
    return function->section != code_section_at (image, insn->address)
           && COUNT_UP_TO (image->distances, insn->address)
                  == COUNT_UP_TO (image->distances, insn_end (insn) - 1);
  const Section *behind = section_at (image, address + LARGEST_BIAS);
  return behind && !behind->is_code && function->claim
         && !is_entry (program, address);
}

Term
term_for_displacement (const Program *program, const Insn *insn)
{
  const Operation *operation = insn->operation;
  if (operation->base == OPERAND_RIP)
    {
      uint64_t address
          = wrap_address (&program->image, operation->displacement);
      return address_term (
          insn, address,
          is_just_before (program, insn, address)   ? TERM_IS_OWN
          : is_biased_data (program, insn, address) ? TERM_IS_FROM_DATA
                                                    : 0);
    }
  return term_for_constant (program, insn, operation->displacement,
                            operation->has_wide_displacement);
}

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
  if (insn->kind == INSN_CHECK
      || (effects_of (insn)->results & REG_BIT (REGNO_R11) && !is_update))
    machine->has_poison
        = may_keep_poison (function)
          && (insn->kind == INSN_CHECK
              || (operation->opcode == OP_XOR && operation->to_size >= 4
                  && operation->from == REGNO_R11)
              || (operation->opcode == OP_MOVE && operation->to_size >= 4
                  && operation->from == OPERAND_IMMEDIATE
                  && !operation->immediate));
}

/* So a mask changes nothing either.  */
static bool
is_poison_mask (const Machine *machine, const Operation *operation)
{
  return machine->has_poison && operation->from == REGNO_R11
         && operation->to < OPERAND_MEMORY;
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
      if (!is_poison_mask (machine, operation))
        run_other (program, machine, id);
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
static void
recover_got (const Program *program, Machine *machine, NodeId id)
{
  const Image *image = &program->image;
  const Operation *operation = node (program, id)->insn.operation;
  if (image->long_mode || !image->got || operation->scale != 4
      || !operation->has_wide_displacement || operation->base >= OPERAND_MEMORY
      || operation->base == REGNO_SP)
    return;
  Cursor table = cursor_at (
      image, wrap_address (image, image->got + operation->displacement));
  NodeId label = node_at (
      program, wrap_address (image, image->got + read_unsigned (&table, 4)));
  if (label
      && (function_of (program, label) == function_of (program, id)
          || function_of (program, label)->is_cold))
    machine->registers[operation->base]
        = value_of_term ((Term){ .kind = TERM_ADDRESS, .base = image->got });
}

void
machine_run (const Program *program, Machine *machine, NodeId id)
{
  const Insn *insn = &node (program, id)->insn;
  if (insn->kind == INSN_NOP || insn->kind == INSN_LFENCE
      || insn->kind == INSN_BREAKPOINT)
    return;
  machine->has_just_returned = false;
  recover_got (program, machine, id);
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
  else if (insn->kind != INSN_MASK && insn->kind != INSN_TOUCH_SLOT
           && insn->kind != INSN_INVERT_SLOT
           && !run_poison_sequence (program, machine, id))
    run_operation (program, machine, id);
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

/* A compiler that knows the callee may keep the address of a table even in a
   register that the callee is free to change.  */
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

  for (RegSet regs = scratch_registers (program); regs; regs &= regs - 1)
    {
      Value *value = &machine->registers[first_regno (regs)];
      *value = after_callee (program, value);
    }
  for (unsigned i = 0; i < machine->slot_count; i++)
    machine->slots[i].is_older_than_call = true;
  machine->holds_words = 0;
  machine->has_poison = false;
  machine->has_just_returned = true;
}
