/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What each instruction does to the poison: rules P1 to P3, P5 and the fold of
   P6.  Any instruction that is not known here just takes its results out of
   every set.  */

#include "poison/state.h"

/* The lowest and highest 64 KiB are unmapped, and an access has a size.  */
#define LARGEST_DISPLACEMENT 32768

/* P shifted by this much leaves the offset in the stack alone.  */
#define SMALLEST_FOLD_SHIFT 47

#define CONDITION_NOT_EQUAL 5

bool
poison_meet (Poison *poison, const Poison *other)
{
  Poison old = *poison;
  if (!old.is_reached)
    {
      *poison = *other;
      return other->is_reached;
    }
  poison->current &= other->current;
  poison->carriers &= other->carriers;
  poison->fragile |= other->fragile;
  poison->masked &= other->masked;
  poison->ones &= other->ones;
  poison->owed |= other->owed;
  poison->is_behind_barrier &= other->is_behind_barrier;

  /* A path that owes no check has no say in how one is made.  */
  poison->is_target_on_stack &= other->is_target_on_stack;
  if (other->owes_check && !old.owes_check)
    {
      poison->owes_check = true;
      poison->targets = other->targets;
      poison->sites = other->sites;
      poison->site = other->site;
    }
  else if (other->owes_check)
    {
      poison->targets &= other->targets;
      poison->sites &= other->site == old.site ? other->sites : 0;
      poison->site = other->site == old.site ? old.site : 0;
    }
  return poison->current != old.current || poison->carriers != old.carriers
         || poison->fragile != old.fragile || poison->masked != old.masked
         || poison->ones != old.ones || poison->owed != old.owed
         || poison->is_behind_barrier != old.is_behind_barrier
         || poison->owes_check != old.owes_check
         || poison->is_target_on_stack != old.is_target_on_stack
         || poison->targets != old.targets || poison->sites != old.sites
         || poison->site != old.site;
}

static bool
is_plain_memory (const Operation *operation)
{
  return (operation->to == OPERAND_MEMORY || operation->from == OPERAND_MEMORY)
         && !operation->has_segment && !operation->has_narrow_address;
}

bool
is_stack_slot (const Operation *operation, int offset)
{
  return is_plain_memory (operation) && operation->base == REGNO_SP
         && operation->index == OPERAND_NONE
         && operation->displacement == offset;
}

bool
is_poison_mask (const Poison *before, const Insn *insn)
{
  const Operation *operation = &insn->operation;
  return operation->opcode == OP_OR && owes_nothing (before)
         && bit_of (operation->from) & before->current
         && bit_of (operation->to) && operation->to_size >= 4;
}

bool
is_masked_load (const Poison *before, const Insn *insn)
{
  const Operation *operation = &insn->operation;
  Registers address = bit_of (operation->base) | bit_of (operation->index);
  return is_plain_memory (operation) && bit_of (operation->base)
         && insn->effects.address == address && !(address & ~before->masked)
         && !insn->effects.is_system
         && operation->displacement <= LARGEST_DISPLACEMENT
         && operation->displacement >= -LARGEST_DISPLACEMENT;
}

static bool
has_all_ones_as_source (const Program *program, const Poison *before,
                        const Operation *operation)
{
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

static void
forget (Poison *poison, Registers written)
{
  poison->current &= ~written;
  poison->carriers &= ~written;
  poison->fragile &= ~written;
  poison->masked &= ~written;
  poison->ones &= ~written;
  poison->targets &= ~written;
  poison->sites &= ~written;
}

static void
make_current (Poison *poison, Registers regs)
{
  poison->current |= regs;
  poison->carriers |= regs;
  poison->fragile |= regs;
}

static void
copy_register (Poison *after, const Poison *before, Registers from,
               Registers to)
{
  after->current |= before->current & from ? to : 0;
  after->carriers |= before->carriers & from ? to : 0;
  after->fragile |= before->fragile & from ? to : 0;
  after->masked |= before->masked & from ? to : 0;
  after->ones |= before->ones & from ? to : 0;
  after->targets |= before->targets & from ? to : 0;
}

/* TO is FROM, moved about within the stack.  */
static void
step_carrier (Poison *after, const Poison *before, Registers from,
              Registers to)
{
  if (before->carriers & ~before->fragile & from)
    after->carriers |= to;
}

/* Rule P2.  Only the register that is updated learns of the edge.  */
static void
update (Poison *after, const Poison *before, Registers to, unsigned condition)
{
  if (before->owed >> condition & 1)
    {
      after->owed &= ~(1u << condition);
      after->current = after->carriers = after->fragile = 0;
      after->is_behind_barrier = false;
    }
  make_current (after, before->current & to);
}

static bool
names_site (const Program *program, const Poison *before, uint64_t address)
{
  return before->site && node (program, before->site)->insn.address == address;
}

/* Rule P3: true if it compares the real target with the site's address.  */
static bool
compares_target (const Program *program, const Poison *before,
                 const Operation *operation)
{
  Registers both = bit_of (operation->to) | bit_of (operation->from);
  bool has_site = both & before->sites
                  || (operation->from == OPERAND_IMMEDIATE
                      && names_site (program, before, operation->immediate));
  return has_site
         && (both & before->targets
             || (before->is_target_on_stack && is_stack_slot (operation, -8)));
}

static void
run_or (const Program *program, Poison *after, const Poison *before,
        const Insn *insn)
{
  const Operation *operation = &insn->operation;
  Registers to = bit_of (operation->to), from = bit_of (operation->from);
  if (has_all_ones_as_source (program, before, operation))
    after->ones |= to;
  if (is_poison_mask (before, insn))
    after->masked |= to;

  /* A shifted poison makes a firm carrier, and so does any behind a barrier.
   */
  if (to == STACK_POINTER && from & before->carriers & ~before->fragile)
    after->carriers |= to;
  else if ((to | from) & before->current && !before->is_behind_barrier)
    make_current (after, to);
  else if ((to | from) & before->carriers)
    {
      after->carriers |= to;
      after->fragile |= (to | from) & before->fragile ? to : 0;
    }
}

/* For an instruction whose first operand has 64 bits.  */
static void
run_wide (const Program *program, Poison *after, const Poison *before,
          const Insn *insn)
{
  const Operation *operation = &insn->operation;
  Registers to = bit_of (operation->to), from = bit_of (operation->from);
  bool is_constant = operation->from == OPERAND_IMMEDIATE;
  switch (operation->opcode)
    {
    case OP_MOVE:
      if (operation->from_size != 8)
        break;
      copy_register (after, before, from, to);
      if (has_all_ones_as_source (program, before, operation))
        after->ones |= to;
      if (before->is_target_on_stack && is_stack_slot (operation, -8))
        after->targets |= to;
      break;
    case OP_LEA:
      if (operation->base == OPERAND_RIP
          && names_site (program, before, operation->displacement))
        after->sites |= to;
      if (before->is_target_on_stack && is_stack_slot (operation, -8))
        {
          after->carriers |= to;
          after->fragile |= to;
        }
      else if (operation->index == OPERAND_NONE
               && !operation->has_narrow_address)
        step_carrier (after, before, bit_of (operation->base),
                      to & STACK_POINTER);
      break;
    case OP_SELECT:
      if (has_all_ones_as_source (program, before, operation))
        update (after, before, to, insn->condition);
      break;
    case OP_OR:
      run_or (program, after, before, insn);
      break;
    case OP_SHIFT_RIGHT_SIGNED:
      if (is_constant && operation->immediate == 63 && before->carriers & to)
        make_current (after, to);
      break;
    case OP_SHIFT_LEFT:
      if (is_constant && operation->immediate >= SMALLEST_FOLD_SHIFT
          && operation->immediate < 64)
        after->carriers |= before->current & to;
      break;
    case OP_AND:
      if (is_constant && operation->immediate < 0)
        step_carrier (after, before, to, to & STACK_POINTER);
      break;
    case OP_ADD:
    case OP_SUBTRACT:
      step_carrier (after, before, to, to & STACK_POINTER);
      break;
    case OP_COMPARE:
      if (before->owes_check && compares_target (program, before, operation))
        {
          after->owes_check = false;
          after->owed = 1u << CONDITION_NOT_EQUAL;
        }
      break;
    default:
      break;
    }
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

Poison
poison_after (const Program *program, const Insn *insn, Poison before)
{
  const Operation *operation = &insn->operation;
  if (insn->kind == INSN_NOP || insn->kind == INSN_TRAP)
    return before;
  Registers written = insn->effects.results & GENERAL_REGS;
  if (is_barrier (insn))
    return (Poison){ .current = ALL_REGISTERS,
                     .carriers = ALL_REGISTERS,
                     .masked = before.masked & ~written,
                     .ones = before.ones & ~written,
                     .is_behind_barrier = true,
                     .is_reached = true };

  /* With the flags of the jump gone, what is owed can never be paid.  */
  if (before.owed && insn->effects.results & FLAG_REGS)
    {
      before.current = before.carriers = 0;
      before.is_behind_barrier = false;
    }
  bool steps = operation->opcode == OP_PUSH || operation->opcode == OP_POP;
  if (steps || operation->opcode == OP_LEAVE
      || operation->opcode == OP_OTHER_STACK)
    written |= STACK_POINTER;
  Poison after = before;
  forget (&after, written);
  after.is_target_on_stack &= !(written & STACK_POINTER) && !operation->stores
                              && insn->kind != INSN_BRANCH;

  if (operation->opcode == OP_LEAVE)
    step_carrier (&after, &before, REG_BIT (REGNO_BP), STACK_POINTER);
  else if (steps && !(insn->effects.results & STACK_POINTER))
    step_carrier (&after, &before, STACK_POINTER, STACK_POINTER);
  else if (makes_zero (operation) && before.is_behind_barrier)
    make_current (&after, bit_of (operation->to));
  else if (operation->to_size == 8 && program->image.long_mode)
    run_wide (program, &after, &before, insn);

  /* No path is wrong here, whatever has become of the stack pointer.  */
  if (after.is_behind_barrier && owes_nothing (&after))
    {
      after.carriers |= STACK_POINTER;
      after.fragile &= ~STACK_POINTER;
    }
  return after;
}
