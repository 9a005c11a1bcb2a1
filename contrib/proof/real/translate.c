/* SPDX-License-Identifier: GPL-3.0-or-later */
/* It takes from seses-check what an instruction reads, writes and transmits,
   where a table leads, and which register is its index.  It takes nothing else
   of what seses-check has made of the guards: each step of one is translated
   by itself.

   Only the steps of the guards keep their meaning.  Any other instruction
   becomes some function of its inputs, between a load and a store:

        add     %rax, 8(%rdi)           Load 8(%rdi) into TMP
                                        Store to 8(%rdi)
                                        Op from %rax and TMP to FLAGS  */

#include "translate.h"

#include "poison/switches.h"

#include <inttypes.h>
#include <stdio.h>

/* A register is its place in `registers' of model/Syntax.v.  */
enum
{
  MODEL_R10 = 10,
  MODEL_R11 = 11,
  MODEL_X87 = 32,
  MODEL_FLAGS,
  MODEL_TMP
};

#define KNOWN_REGS (REG_RANGE (0, MODEL_X87) | FLAG_REGS | REG_BIT (REGNO_X87))

/* No condition tests AF, and what reads it is not translated.  */
#define ADJUST_FLAG REG_BIT (REGNO_FLAG + 2)
#define TESTED_FLAGS (FLAG_REGS & ~ADJUST_FLAG)

/* The most instructions that are searched for a use of a flag.  */
#define FLAG_SEARCH_LIMIT 200

static RegSet
in_model (RegSet regs)
{
  return (regs & REG_RANGE (0, MODEL_X87))
         | (regs & REG_BIT (REGNO_X87) ? REG_BIT (MODEL_X87) : 0)
         | (regs & FLAG_REGS ? REG_BIT (MODEL_FLAGS) : 0);
}

/* The graph's copy has been changed by the rules.  */
static Insn
decoded (const Program *program, NodeId id)
{
  Insn insn = node (program, id)->insn;
  if (insn.length)
    decode_at (program, insn.address, &insn);
  return insn;
}

/* False only if no path from behind the node reads one of FLAGS as it is.  */
static bool
may_read_flags (const Program *program, NodeId id, RegSet flags, int *budget)
{
  FOR_EACH_EDGE_OUT (edge, program, id)
    {
      Insn next = decoded (program, edge->to);
      RegSet left = flags & ~effects_of (&next)->replaced;
      if (effects_of (&next)->inputs & flags || --*budget < 0
          || (left && !is_call (&next)
              && may_read_flags (program, edge->to, left, budget)))
        return true;
    }
  return false;
}

static bool
is_general (unsigned operand)
{
  return operand < OPERAND_MEMORY;
}

static bool
has_plain_memory (const Insn *insn)
{
  const Operation *operation = insn->operation;
  return (operation->to == OPERAND_MEMORY || operation->from == OPERAND_MEMORY)
         && !operation->has_segment && !operation->has_narrow_address;
}

/* "VERB REGISTER DISPLACEMENT BASE SCALE INDEX SCALE".  An address of any
   other shape is "far" and the sum of its registers, and so never counts on a
   fault. The machine reads 8 bytes, so a wider access is moved up by the rest.
 */
static void
put_access (const char *verb, unsigned reg, const Insn *insn)
{
  const Operation *operation = insn->operation;
  RegSet address = in_model (effects_of (insn)->address);
  RegSet index
      = is_general (operation->index) ? REG_BIT (operation->index) : 0;
  int size = operation->to == OPERAND_MEMORY ? operation->to_size
                                             : operation->from_size;
  printf ("%s %u ", verb, reg);
  if (has_plain_memory (insn) && is_general (operation->base)
      && address == (REG_BIT (operation->base) | index) && size < UINT8_MAX)
    {
      printf ("%" PRId64 " %u 1",
              operation->displacement
                  + (size > 8 && operation->displacement > 0 ? size - 8 : 0),
              operation->base);
      if (index)
        printf (" %u %u", operation->index, operation->scale);
    }
  else
    for (printf ("far"); address; address &= address - 1)
      printf (" %u 1", first_regno (address));
  printf ("\n");
}

static void
put_op (const char *kind, RegSet inputs, RegSet results)
{
  printf ("op %s %" PRIu64 " %" PRIu64 "\n", kind, inputs, results);
}

static const char *
arithmetic_of (const Effects *effects)
{
  bool is_float = effects->sources & SOURCE_ARITHMETIC;
  if (effects->divides)
    return "division";
  if (effects->is_slow)
    return is_float ? "slow-float" : "slow-integer";
  return is_float ? "float" : "integer";
}

/* The machine has one register for all flags.  So their old value is an input
   only if some flag is left that a later instruction may read.  */
static void
put_computation (const Program *program, NodeId id, const Effects *effects)
{
  const char *kind = arithmetic_of (effects);
  RegSet kept = effects->results & ~effects->replaced & ~FLAG_REGS;
  RegSet inputs = in_model (effects->inputs | kept)
                  | (effects->sources & SOURCE_LOAD ? REG_BIT (MODEL_TMP) : 0);
  RegSet results = in_model (effects->results), flags = REG_BIT (MODEL_FLAGS);
  RegSet old_flags = TESTED_FLAGS & ~effects->replaced;
  int budget = FLAG_SEARCH_LIMIT;
  if (results & flags && !(inputs & flags) && old_flags
      && may_read_flags (program, id, old_flags, &budget))
    {
      put_op (effects->sources & SOURCE_ARITHMETIC ? "float" : "integer",
              inputs | flags, flags);
      results &= ~flags;
    }
  if (results)
    put_op (kind, inputs, results);
}

/* A string instruction transmits its count, and steps that and its pointers.
 */
static void
put_steps (const Effects *effects)
{
  if (effects->operands)
    printf ("load %d far %u 1\n", MODEL_TMP, first_regno (effects->operands));
  for (RegSet regs = effects->address | effects->operands; regs;
       regs &= regs - 1)
    put_op ("integer", regs & -regs, regs & -regs);
}

static void
put_generic (const Program *program, NodeId id, const Insn *insn)
{
  const Operation *operation = insn->operation;
  const Effects *effects = effects_of (insn);
  bool is_string = effects->accesses_memory && operation->to != OPERAND_MEMORY
                   && operation->from != OPERAND_MEMORY;
  bool is_copy = operation->opcode == OP_MOVE && operation->from_size == 8
                 && is_general (operation->from);
  if (effects->accesses_memory
      && (effects->sources & SOURCE_LOAD || !operation->stores))
    put_access ("load", MODEL_TMP, insn);
  if (operation->stores)
    put_access ("store", is_copy ? operation->from : MODEL_TMP, insn);
  if (is_string)
    put_steps (effects);
  put_computation (program, id, effects);
}

static bool
reads_constant_ones (const Program *program, const Insn *insn)
{
  uint64_t address = insn->operation->displacement;
  if (!has_plain_memory (insn) || insn->operation->base != OPERAND_RIP)
    return false;
  const Section *section = section_at (&program->image, address);
  Cursor constant = cursor_at (&program->image, address);
  return section && !(section->header.sh_flags & SHF_WRITE)
         && read_unsigned (&constant, 8) == UINT64_MAX;
}

/* The steps of guards that have one register and a constant.  */
static bool
put_constant_step (const Operation *operation)
{
  Opcode opcode = operation->opcode;
  unsigned to = operation->to;
  int64_t amount = operation->immediate;
  if ((to != MODEL_R10 && to != MODEL_R11) || operation->to_size < 4)
    return false;
  if (opcode == OP_XOR && operation->from == to)
    return printf ("constant 0 %u\n", to);
  if (opcode == OP_SUBTRACT && operation->from == OPERAND_IMMEDIATE
      && to == MODEL_R11 && operation->to_size == 8)
    return printf ("put %" PRId64 " %d\nsub %d %u\n", amount, MODEL_TMP,
                   MODEL_TMP, to);
  if (operation->from != OPERAND_IMMEDIATE || amount < -1 || amount > 1
      || (amount && operation->to_size != 8))
    return false;
  const char *verb = opcode == OP_MOVE                 ? "put"
                     : opcode == OP_OR && amount == -1 ? "constant"
                     : opcode == OP_COMPARE && operation->to_size == 8
                         ? "compare"
                         : NULL;
  return verb && printf ("%s %" PRId64 " %u\n", verb, amount, to);
}

/* Those that have two registers, of 64 bits.  */
static bool
put_register_step (const Insn *insn)
{
  unsigned to = insn->operation->to, from = insn->operation->from;
  switch (insn->operation->opcode)
    {
    case OP_MOVE:
      return printf ("move %u %u\n", from, to);
    case OP_SELECT:
      return printf ("cmov %u %u %u\n", insn->condition, from, to);
    case OP_OR:
      return (from == MODEL_R11 || to == MODEL_R11)
             && printf ("or %u %u\n", from, to);
    case OP_SUBTRACT:
      return to == MODEL_R11 && from != to && printf ("sub %u %u\n", from, to);
    case OP_TEST:
      return from == to
             && (to == MODEL_R11  ? printf ("test %u\n", to)
                 : to == REGNO_SP ? printf ("set-above\n")
                                  : false);
    default:
      return false;
    }
}

/* False if the instruction is no step of a guard.  */
static bool
put_step (const Program *program, NodeId id, const Insn *insn)
{
  const Operation *operation = insn->operation;
  Opcode opcode = operation->opcode;
  int budget = FLAG_SEARCH_LIMIT;
  if (opcode == OP_SET_CARRY)
    return !may_read_flags (program, id,
                            TESTED_FLAGS & ~effects_of (insn)->replaced,
                            &budget)
           && printf ("set-below\n");
  if (!is_general (operation->to))
    return false;
  if (opcode == OP_COMPARE && operation->from == operation->to)
    return printf ("set-equal\n");
  if (put_constant_step (operation))
    return true;
  if (operation->to_size != 8)
    return false;
  if (opcode == OP_LEA)
    return operation->base == OPERAND_RIP
           && printf ("address %" PRIu64 " %u\n", operation->displacement,
                      operation->to);
  if (operation->from_size != 8)
    return false;
  if (opcode == OP_SELECT && reads_constant_ones (program, insn))
    return printf ("cmov-ones %u %u\n", insn->condition, operation->to);
  if (opcode == OP_OR && operation->to == MODEL_R11
      && operation->from == OPERAND_MEMORY)
    {
      put_access ("load", MODEL_TMP, insn);
      return printf ("or %d %d\n", MODEL_TMP, MODEL_R11);
    }
  return is_general (operation->from) && put_register_step (insn);
}

static bool
put_stack_operation (const Insn *insn)
{
  const Operation *operation = insn->operation;
  if (operation->opcode == OP_LEAVE)
    return printf ("leave\n");
  if (operation->to_size != 8)
    return false;
  if (operation->opcode == OP_POP)
    return is_general (operation->to) && operation->to != REGNO_SP
           && printf ("pop %u\n", operation->to);
  if (operation->from == OPERAND_MEMORY)
    put_access ("load", MODEL_TMP, insn);
  return printf ("push %d\n",
                 is_general (operation->from) ? operation->from : MODEL_TMP);
}

/* A node with no length only shares out the targets of indirect jumps.  */
static void
put_labels (const Program *program, NodeId id)
{
  FOR_EACH_EDGE_OUT (edge, program, id)
    if (node (program, edge->to)->insn.length)
      printf (" %" PRIu64, node (program, edge->to)->insn.address);
    else
      put_labels (program, edge->to);
}

static bool
put_switch (const Program *program, NodeId id, unsigned target)
{
  printf ("switch %u", target);
  for (size_t i = 0, count = count_cases (program, id); i < count; i++)
    printf (" %" PRIu64, case_at (program, id, i));
  return printf ("\n");
}

/* False if the machine has nothing like it.  */
static bool
put_instruction (const Program *program, NodeId id, const Insn *insn)
{
  const Effects *effects = effects_of (insn);
  const Operation *operation = insn->operation;
  switch (insn->kind)
    {
    case INSN_NOP:
    case INSN_END_BRANCH:
      return true;
    case INSN_LFENCE:
      return printf ("fence\n");
    case INSN_TRAP:
    case INSN_BREAKPOINT:
      return printf ("trap\n");
    case INSN_TOUCH_SLOT:
      return printf ("touch\n");
    case INSN_RETURN:
      return operation->to == OPERAND_NONE && printf ("ret\n");
    case INSN_JUMP:
      return printf ("jump %" PRIu64 "\n", insn->target);
    case INSN_CALL:
      return printf ("call %" PRIu64 "\n", insn->target);
    case INSN_BRANCH:
      return insn->condition != NO_CONDITION
             && printf ("branch %u %" PRIu64 "\n", insn->condition,
                        insn->target);
    case INSN_INDIRECT_CALL:
      return is_general (operation->from)
             && printf ("call-via %u\n", operation->from);
    case INSN_INDIRECT_JUMP:
      if (!is_general (operation->from))
        return false;
      if (count_cases (program, id))
        return put_switch (program, id, operation->from);
      printf ("jump-via %u %d", operation->from,
              !node (program, id)->stays_inside);
      put_labels (program, id);
      return printf ("\n");
    default:
      break;
    }
  if (ends_path (insn) || effects->is_fused || effects->is_system
      || insn->kind == INSN_HALT || operation->opcode == OP_OTHER_STACK
      || effects->loads_mxcsr || effects->inputs & ADJUST_FLAG
      || (effects->sources & SOURCE_LOAD && !effects->accesses_memory)
      || (effects->inputs | effects->results | effects->address) & ~KNOWN_REGS)
    return false;
  if (operation->opcode == OP_PUSH || operation->opcode == OP_POP
      || operation->opcode == OP_LEAVE)
    return put_stack_operation (insn);
  if (is_barrier (insn))
    printf ("fence\n");
  if (!put_step (program, id, insn))
    put_generic (program, id, insn);
  return true;
}

void
translate (const Program *program, NodeId id)
{
  Insn insn = decoded (program, id);
  EntryKind entry = node (program, id)->entry;
  if (entry == ENTRY_LANDING_PAD || entry == ENTRY_INDIRECT
      || !put_instruction (program, id, &insn))
    printf ("unknown\n");
}
