/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The state of the abstract machine, and the union of two states.  A store
 through an unknown pointer is taken to leave the slots alone.  What it could
 put there is an address that the file holds, and each of those counts as a
 target in any case.  */

#include "values/machine.h"

/* The frame that is measured from the entry of the function.  */
#define ENTRY_FRAME 0

/* Slots that hold no term must leave room for those that do.  */
#define MAX_PLAIN_SLOTS 8

static Value
stack_value (NodeId frame, int64_t offset)
{
  return value_of_term (
      (Term){ .kind = TERM_STACK, .base = offset, .table = frame });
}

void
machine_unknown (Machine *machine, NodeId id)
{
  for (unsigned i = 0; i < COUNT_OF (machine->registers); i++)
    machine->registers[i] = value_of_flags (VALUE_UNKNOWN);
  machine->registers[REGNO_SP] = stack_value (id, 0);
  machine->holds_words = 0;
  machine->has_poison = machine->has_just_returned = false;
  machine->slot_count = 0;
}

void
machine_at_entry (const Program *program, Machine *machine, NodeId id)
{
  machine_unknown (machine, ENTRY_FRAME);
  machine->slots[machine->slot_count++]
      = (Slot){ ENTRY_FRAME, 0, word_size (program), false,
                value_of_term ((Term){ .kind = TERM_RETURN, .table = id }) };
}

/* %rsp is always one term of the stack.  */
static const Term *
stack_pointer (const Machine *machine)
{
  return machine->registers[REGNO_SP].terms;
}

bool
machine_is_at_entry_depth (const Machine *machine)
{
  return stack_pointer (machine)->table == ENTRY_FRAME
         && stack_pointer (machine)->base == 0;
}

static const Slot *
find_slot (const Machine *machine, NodeId frame, int32_t offset)
{
  for (unsigned i = 0; i < machine->slot_count; i++)
    if (machine->slots[i].offset == offset && machine->slots[i].frame == frame)
      return &machine->slots[i];
  return NULL;
}

const Slot *
machine_top (const Machine *machine)
{
  return find_slot (machine, stack_pointer (machine)->table,
                    stack_pointer (machine)->base);
}

/* Forgets the slots of FRAME that overlap the range.  */
static void
clear_slots (Machine *machine, NodeId frame, int64_t first, int64_t end)
{
  for (unsigned i = machine->slot_count; i--;)
    {
      Slot *slot = &machine->slots[i];
      if (slot->frame == frame && slot->offset < end
          && first < (int64_t)slot->offset + slot->size)
        *slot = machine->slots[--machine->slot_count];
    }
}

static bool
deserves_slot (const Machine *machine, const Value *value)
{
  if (value->flags & (VALUE_ALTERED | VALUE_LOST_CODE)
      || (value->count && value->terms[0].kind != TERM_NUMBER
          && value->terms[0].kind != TERM_STACK))
    return machine->slot_count < MAX_SLOTS;
  return (value->flags & VALUE_COMPUTED || value->count)
         && machine->slot_count < MAX_PLAIN_SLOTS;
}

/* Most values have no terms, and need no call.  */
static inline bool
join_value (const Program *program, Value *value, const Value *other,
            unsigned flags)
{
  unsigned old = value->flags;
  value->flags |= flags;
  if (value->count || other->count || value->mask != other->mask)
    return value_join (program, value, other) || value->flags != old;
  value->flags |= other->flags;
  return value->flags != old;
}

static bool
join_slots (const Program *program, Machine *machine, const Machine *other,
            unsigned flags)
{
  const Value unknown = value_of_flags (VALUE_UNKNOWN);
  bool changed = false;
  uint32_t paired = 0; /* A bit for each slot of OTHER.  */
  for (unsigned i = 0; i < machine->slot_count; i++)
    {
      Slot *slot = &machine->slots[i];
      const Slot *same = &other->slots[i];
      if (i >= other->slot_count || same->offset != slot->offset
          || same->frame != slot->frame)
        same = find_slot (other, slot->frame, slot->offset);
      if (same)
        {
          paired |= UINT32_C (1) << (same - other->slots);
          changed |= join_value (program, &slot->value, &same->value, flags);
        }
      if (!same || same->size != slot->size)
        changed |= join_value (program, &slot->value, &unknown, flags);
    }
  for (unsigned i = 0; i < other->slot_count; i++)
    if (!(paired >> i & 1))
      {
        Slot slot = other->slots[i];
        join_value (program, &slot.value, &unknown, flags);
        if (deserves_slot (machine, &slot.value))
          {
            machine->slots[machine->slot_count++] = slot;
            changed = true;
          }
      }
  return changed;
}

bool
machine_join (const Program *program, Machine *machine, const Machine *other,
              NodeId id)
{
  bool changed = false;
  Value *stack = &machine->registers[REGNO_SP];
  if (compare_terms (stack->terms, stack_pointer (other)) != 0)
    {
      /* That call does not return, or the stack would not add up.  */
      if (other->has_just_returned)
        return false;
      Value frame = stack_value (id, 0);
      changed = compare_terms (stack->terms, frame.terms) != 0;
      *stack = frame;
    }

  changed |= (machine->holds_words & ~other->holds_words) != 0;
  machine->holds_words &= other->holds_words;
  changed |= machine->has_poison && !other->has_poison;
  machine->has_poison &= other->has_poison;

  unsigned flags = machine->has_just_returned || other->has_just_returned
                       ? VALUE_PAST_CALL
                       : 0;
  for (unsigned i = 0; i < COUNT_OF (machine->registers); i++)
    if (i != REGNO_SP)
      changed |= join_value (program, &machine->registers[i],
                             &other->registers[i], flags);
  return join_slots (program, machine, other, flags) || changed;
}

Value
machine_load (const Program *program, const Machine *machine,
              const Value *address, unsigned size)
{
  const Term *place = sole_term (address, TERM_STACK);
  if (size > 8 || !size)
    return value_of_flags (VALUE_UNKNOWN);
  if (!place)
    return value_loaded (program, address, size);
  const Slot *slot = find_slot (machine, place->table, place->base);
  if (!slot)
    return value_of_flags (VALUE_UNKNOWN);
  if (size > slot->size && slot->size < program->image.pointer_size)
    return value_altered (program, &slot->value);
  return size < slot->size
             ? value_extended (program, &slot->value, size, false)
             : slot->value;
}

void
machine_store (Machine *machine, const Value *address, unsigned size,
               const Value *value)
{
  const Term *place = sole_term (address, TERM_STACK);
  if (!place)
    return;
  int32_t offset = place->base;
  clear_slots (machine, place->table, offset, (int64_t)offset + size);
  if (size <= 8 && deserves_slot (machine, value))
    machine->slots[machine->slot_count++]
        = (Slot){ place->table, offset, size, false, *value };
}

/* Where %rsp is no longer known, a new frame starts.  */
void
machine_set_register (Machine *machine, NodeId id, unsigned regno, Value value)
{
  if (regno == REGNO_SP && !sole_term (&value, TERM_STACK))
    value = stack_value (id, 0);
  machine->registers[regno] = value;
}

void
machine_move_stack_pointer (Machine *machine, int bytes)
{
  Term *top = machine->registers[REGNO_SP].terms;
  top->base += bytes;
}

void
machine_push (Machine *machine, unsigned size, const Value *value)
{
  machine_move_stack_pointer (machine, -(int)size);
  machine_store (machine, &machine->registers[REGNO_SP], size, value);
}

Value
machine_pop (const Program *program, Machine *machine, unsigned size)
{
  Value value
      = machine_load (program, machine, &machine->registers[REGNO_SP], size);
  machine_move_stack_pointer (machine, size);
  return value;
}

void
machine_clear_below_top (Machine *machine)
{
  const Term *top = stack_pointer (machine);
  clear_slots (machine, top->table, INT32_MIN, (int32_t)top->base);
}
