/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What each instruction does to the poison: rules P1 to P3, P5 and P8.  Any
   instruction that is not known here just takes its results out of every
   set.  */

#include "poison/state.h"

#define POISON REG_BIT (POISON_REGISTER)

bool
poison_meet (Poison *poison, const Poison *other)
{
  Poison old = *poison;
  if (!old.is_reached)
    {
      *poison = *other;
      return other->is_reached;
    }
  poison->masked &= other->masked;
  poison->ones &= other->ones;
  poison->owed |= other->owed;
  poison->never &= other->never;
  poison->holds |= other->holds;
  poison->step = other->step == old.step ? old.step : STEP_NONE;
  poison->is_current &= other->is_current;
  poison->is_fenced &= other->is_fenced;
  return poison->masked != old.masked || poison->ones != old.ones
         || poison->owed != old.owed || poison->never != old.never
         || poison->holds != old.holds || poison->step != old.step
         || poison->is_current != old.is_current
         || poison->is_fenced != old.is_fenced;
}

static Registers
bit_of (unsigned operand)
{
  return operand < OPERAND_MEMORY ? REG_BIT (operand) : 0;
}

static bool
is_plain_memory (const Operation *operation)
{
  return (operation->to == OPERAND_MEMORY || operation->from == OPERAND_MEMORY)
         && !operation->has_segment && !operation->has_narrow_address;
}

bool
reads_as_mask (const Insn *insn)
{
  const Operation *operation = insn->operation;
  return operation->opcode == OP_OR && operation->from == POISON_REGISTER
         && bit_of (operation->to) & ~POISON && operation->to_size >= 4;
}

/* An object does not yet say what the linker will make of a displacement.  */
bool
is_masked_load (const Program *program, const Poison *before, const Insn *insn)
{
  const Operation *operation = insn->operation;
  Registers address = bit_of (operation->base) | bit_of (operation->index);
  unsigned size = operation->to == OPERAND_MEMORY ? operation->to_size
                                                  : operation->from_size;
  int64_t first = operation->displacement - 1
                  - (bit_of (operation->index) ? operation->scale : 0);
  return is_plain_memory (operation) && bit_of (operation->base)
         && effects_of (insn)->address == address
         && !(address & ~before->masked) && !effects_of (insn)->is_system
         && size && size < UINT8_MAX && first >= -UNMAPPED_BYTES
         && first + size <= UNMAPPED_BYTES
         && !awaits_relocation (&program->image, insn->address,
                                insn_end (insn));
}

static bool
has_all_ones_as_source (const Program *program, const Poison *before,
                        const Insn *insn)
{
  const Operation *operation = insn->operation;
  if (operation->to_size != 8 || operation->from_size != 8)
    return false;
  if (operation->from == OPERAND_IMMEDIATE)
    return operation->immediate == -1;
  if (operation->from != OPERAND_MEMORY)
    return bit_of (operation->from) & before->ones;
  if (!is_plain_memory (operation) || operation->index != OPERAND_NONE
      || (operation->base != OPERAND_RIP
          && (operation->base != OPERAND_NONE
              || program->image.type == ET_DYN)))
    return false;
  const Section *section
      = section_at (&program->image, operation->displacement);
  Cursor constant = cursor_at (&program->image, operation->displacement);
  return section && !(section->header.sh_flags & SHF_WRITE)
         && read_unsigned (&constant, 8) == UINT64_MAX;
}

bool
is_mask (const Program *program, const Poison *before, const Insn *insn)
{
  if (insn->operation->opcode != OP_SELECT)
    return reads_as_mask (insn) && has_poison (before);
  return has_all_ones_as_source (program, before, insn)
         && (insn->kind == INSN_CHECK_MASK
                 ? before->step == STEP_CHECKED
                 : insn->kind == INSN_FORK_STEP
                       && before->step == STEP_FORKING);
}

static bool
makes_zero (const Operation *operation)
{
  return operation->to_size >= 4
         && (operation->opcode == OP_XOR
                 ? operation->from == operation->to
                 : operation->opcode == OP_MOVE
                       && operation->from == OPERAND_IMMEDIATE
                       && !operation->immediate);
}

/* Of CONDITION and its opposite, the one that is false.  */
static Conditions
false_one (unsigned condition, bool is_true)
{
  return 1u << (condition + is_true);
}

/* After 0 is compared with AMOUNT, which is small.  */
static Conditions
false_after_comparing_zero (int64_t amount)
{
  return false_one (CONDITION_OVERFLOW, false)
         | false_one (CONDITION_BELOW, amount)
         | false_one (CONDITION_EQUAL, !amount)
         | false_one (CONDITION_BELOW_OR_EQUAL, true)
         | false_one (CONDITION_SIGN, amount > 0)
         | false_one (CONDITION_PARITY, !__builtin_parity (-amount & 0xff))
         | false_one (CONDITION_LESS, amount > 0)
         | false_one (CONDITION_LESS_OR_EQUAL, amount >= 0);
}

/* The conditions that are surely false once the instruction has set the flags.
   Code that runs through the update of another edge needs one of them.  */
static Conditions
false_after (const Poison *before, const Operation *operation)
{
  bool is_same = bit_of (operation->to) && operation->from == operation->to;
  if (is_same
      && (operation->opcode == OP_XOR || operation->opcode == OP_COMPARE))
    return false_after_comparing_zero (0);
  if (operation->opcode == OP_COMPARE && operation->to == POISON_REGISTER
      && before->holds == HOLDS_ZERO && operation->from == OPERAND_IMMEDIATE
      && (operation->immediate == 1 || operation->immediate == -1))
    return false_after_comparing_zero (operation->immediate);
  if (is_same && operation->opcode == OP_TEST && operation->to == REGNO_SP
      && operation->to_size == 8)
    return false_one (CONDITION_EQUAL, false)
           | false_one (CONDITION_BELOW_OR_EQUAL, false);
  return operation->opcode == OP_SET_CARRY ? false_one (CONDITION_BELOW, true)
                                           : 0;
}

/* The general registers that may change.  For the other rules, one that a
   string instruction only steps stays as it was.  */
static Registers
changed_by (const Insn *insn)
{
  const Effects *effects = effects_of (insn);
  const Operation *operation = insn->operation;
  bool may_step = effects->accesses_memory && operation->to != OPERAND_MEMORY
                  && operation->from != OPERAND_MEMORY;
  return effects->results | REG_BIT (REGNO_SP)
         | (may_step ? effects->address | effects->operands : 0);
}

/* A sequence that has not run from its start may leave anything.  */
static void
restore_poison (Poison *after, bool has_run)
{
  after->holds = has_run ? HOLDS_ZERO : HOLDS_STRAY;
  after->is_current = has_run;
  after->owed = 0;
}

/* Rules P2, P3 and P6.  False if the instruction is no step of a sequence that
   has run from its start.  HAS_ONES says that its source is all ones.  */
static bool
run_sequence (Poison *after, const Poison *before, const Insn *insn,
              bool has_ones)
{
  const Operation *operation = insn->operation;
  bool has_address = before->step == STEP_ADDRESSED;
  switch (insn->kind)
    {
    case INSN_CHECK_ADDRESS:
      if (before->step == STEP_ARRIVED || is_poisoned (before))
        after->step = STEP_CHECKING;
      return true;
    case INSN_CHECK_KERNEL:
    case INSN_CHECK:
      if (operation->opcode == OP_TEST)
        after->step = is_poisoned (before) && before->step == STEP_ARRIVED
                          ? STEP_TESTED
                          : STEP_NONE;
      else if (insn->kind == INSN_CHECK
                   ? before->step == STEP_CHECKING
                   : before->step == STEP_ARRIVED || is_poisoned (before))
        *after = (Poison){ .ones = after->ones,
                           .owed = 1u << CONDITION_NOT_EQUAL,
                           .holds = HOLDS_STRAY,
                           .step = STEP_COMPARED,
                           .is_current = true,
                           .is_fenced = before->is_fenced,
                           .is_reached = true };
      return after->step != STEP_NONE;
    case INSN_CHECK_INDEX:
      restore_poison (after, before->step == STEP_AT_CASE);
      if (after->is_current)
        after->owed = after->never = 1u << CONDITION_NOT_EQUAL;
      return true;
    case INSN_FORK:
      after->step = has_poison (before) ? STEP_FORKING : STEP_NONE;
      return true;
    case INSN_FORK_STEP:
      restore_poison (after, false);
      if (before->step == STEP_FORKING
          && (has_ones || operation->opcode == OP_TEST))
        after->step = STEP_FORKING;
      return true;
    case INSN_FORK_END:
      restore_poison (after, before->step == STEP_FORKED);
      return true;
    case INSN_TAG_ADDRESS:
      after->step = STEP_ADDRESSED;
      return true;
    case INSN_TAG_STORE:
      after->step = has_address ? STEP_TAGGED : STEP_NONE;
      return true;
    case INSN_TAG_RETURN:
    case INSN_TAG_DIRECT:
    case INSN_TAG_KERNEL:
    case INSN_TAG_INDIRECT:
    case INSN_TAG_INDEX:
      if (!has_poison (before)
          || (insn->kind == INSN_TAG_DIRECT && !has_address))
        return false;
      after->holds = HOLDS_TAG;
      after->step = insn->kind == INSN_TAG_RETURN   ? STEP_ADDRESSED
                    : insn->kind == INSN_TAG_INDEX  ? STEP_INDEXED
                    : insn->kind == INSN_TAG_KERNEL ? STEP_KERNEL_TAGGED
                                                    : STEP_TAGGED;
      return true;
    default:
      return false;
    }
}

/* An instruction that writes %r11, outside the sequences.  */
static void
write_poison (Poison *after, const Poison *before, const Insn *insn,
              bool has_ones)
{
  bool selects = insn->operation->opcode == OP_SELECT;
  bool is_idle = selects && before->never >> insn->condition & 1
                 && insn->operation->to_size == 8;
  if (selects && has_ones && before->holds & (HOLDS_ZERO | HOLDS_STRAY))
    {
      /* Rule P2.  */
      after->owed &= ~(1u << insn->condition);
      after->holds |= is_idle ? 0 : HOLDS_STRAY;
      return;
    }
  after->is_current = before->is_fenced;
  bool keeps_old = insn->operation->to_size == 8
                   && (effects_of (insn)->inputs & POISON || selects);
  if (is_idle || (keeps_old && before->holds & HOLDS_STRAY))
    return;
  after->holds = after->ones & POISON           ? HOLDS_ONES
                 : makes_zero (insn->operation) ? HOLDS_ZERO
                                                : HOLDS_DATA;
}

Poison
poison_after (const Program *program, const Insn *insn, Poison before)
{
  const Operation *operation = insn->operation;
  if (before.step == STEP_AT_CASE && insn->length
      && insn->kind != INSN_CHECK_INDEX)
    before.step = STEP_NONE;
  if (insn->kind == INSN_NOP || insn->kind == INSN_END_BRANCH)
    return before;
  Registers changed = changed_by (insn), to = bit_of (operation->to);
  Poison after = before;
  bool fences_return
      = before.step == STEP_TAGGED
        && (insn->kind == INSN_TOUCH_SLOT || insn->kind == INSN_INVERT_SLOT);
  bool passes_on = before.step == STEP_ARRIVED && insn->kind == INSN_JUMP;
  if (!is_filler (insn) && !fences_return && !passes_on)
    after.step = STEP_NONE;
  after.masked &= ~changed;
  after.ones &= ~changed;
  if (effects_of (insn)->results & FLAG_REGS)
    {
      /* With the flags of the jump gone, what is owed can never be paid.  */
      after.is_current &= !before.owed;
      after.owed = 0;
      after.never = false_after (&before, operation);
    }
  if (is_barrier (insn))
    {
      after.is_current = after.is_fenced = true;
      after.owed = 0;
    }
  bool has_ones = has_all_ones_as_source (program, &before, insn);
  if (run_sequence (&after, &before, insn, has_ones))
    return after;

  /* Both ways through a check leave its verdict in the flags.  */
  if (operation->opcode == OP_XOR
          ? before.is_fenced && makes_zero (operation)
          : operation->opcode == OP_SELECT && before.step == STEP_CHECKED)
    after.step = STEP_CHECKED;
  if (has_ones && (operation->opcode == OP_MOVE || operation->opcode == OP_OR)
      && (to != POISON || operation->from == OPERAND_IMMEDIATE))
    after.ones |= to;
  if ((is_mask (program, &before, insn) && operation->to_size == 8)
      || (operation->opcode == OP_MOVE && operation->from_size == 8
          && bit_of (operation->from) & before.masked))
    after.masked |= to;
  if (changed & POISON)
    write_poison (&after, &before, insn, has_ones);

  /* A check may set the register of the ones, ahead of its sub or behind.  */
  else if (before.step == STEP_CHECKING
           || (before.step == STEP_COMPARED && after.ones & to
               && operation->opcode == OP_MOVE))
    after.step = before.step;
  return after;
}

bool
is_jump_of_check (const Poison *before, const Insn *insn)
{
  return insn->kind == INSN_BRANCH && (insn->condition & ~1) == CONDITION_EQUAL
         && (before->step == STEP_COMPARED || before->step == STEP_TESTED
             || before->step == STEP_FORKING);
}

Poison
poison_after_branch (unsigned wrong, Poison poison)
{

  /* Each edge of a fork has a register that is right for it.  */
  if (poison.step == STEP_FORKING)
    {
      restore_poison (&poison, wrong == CONDITION_NOT_EQUAL);
      poison.step = poison.is_current ? STEP_NONE : STEP_FORKED;
      return poison;
    }
  bool is_zero
      = wrong == CONDITION_NOT_EQUAL
        && (poison.step == STEP_COMPARED || poison.step == STEP_TESTED);
  if (is_zero)
    poison.holds = HOLDS_ZERO;

  /* A tested poison that is not 0 is all ones already.  */
  if (!is_zero || poison.step != STEP_TESTED)
    poison.owed |= 1u << wrong;
  poison.never |= 1u << wrong;
  poison.step
      = is_zero && poison.step == STEP_COMPARED ? STEP_CHECKED : STEP_NONE;
  return poison;
}
