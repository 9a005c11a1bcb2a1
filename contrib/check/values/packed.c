/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Packing and unpacking machines.  */

#include "values/packed.h"

#include <stdlib.h>
#include <string.h>

/* A value with no terms is its flags and its mask.  Any other is its number in
   the set, counted from here.  */
#define FIRST_WITH_TERMS 0x10000

typedef struct
{
  NodeId frame;
  int32_t offset;
  uint8_t size;
  bool is_older_than_call;
  uint32_t value;
} PackedSlot;

struct PackedMachine
{
  uint32_t registers[REGNO_VECTOR];
  RegSet holds_words;
  bool has_poison, has_just_returned;
  uint8_t slot_count;
  PackedSlot slots[];
};

static uint32_t
pack_value (InternSet *values, const Value *value)
{
  if (!value->count)
    return value->flags | value->mask << 8;
  /* Neither padding nor a term that is out of use may tell two apart.  */
  Value plain;
  memset (&plain, 0, sizeof plain);
  plain.flags = value->flags;
  plain.count = value->count;
  plain.mask = value->mask;
  for (unsigned i = 0; i < value->count; i++)
    {
      const Term *from = &value->terms[i];
      Term *to = &plain.terms[i];
      to->base = from->base;
      to->table = from->table;
      to->kind = from->kind;
      to->traits = from->traits;
      to->width = from->width;
      to->scale = from->scale;
      to->bias = from->bias;
    }
  return FIRST_WITH_TERMS + intern (values, &plain);
}

static Value
unpack_value (const InternSet *values, uint32_t number)
{
  if (number < FIRST_WITH_TERMS)
    return (Value){ .flags = number, .mask = number >> 8 };
  return *(const Value *)interned (values, number - FIRST_WITH_TERMS);
}

void
machine_pack (InternSet *values, PackedMachine **packed,
              const Machine *machine)
{
  if (!*packed || (*packed)->slot_count < machine->slot_count)
    {
      free (*packed);
      *packed = allocate_zeroed (
          1, sizeof **packed + machine->slot_count * sizeof (PackedSlot));
    }
  PackedMachine *to = *packed;
  for (unsigned i = 0; i < COUNT_OF (to->registers); i++)
    to->registers[i] = pack_value (values, &machine->registers[i]);
  to->holds_words = machine->holds_words;
  to->has_poison = machine->has_poison;
  to->has_just_returned = machine->has_just_returned;
  to->slot_count = machine->slot_count;
  for (unsigned i = 0; i < to->slot_count; i++)
    {
      const Slot *slot = &machine->slots[i];
      to->slots[i] = (PackedSlot){ slot->frame, slot->offset, slot->size,
                                   slot->is_older_than_call,
                                   pack_value (values, &slot->value) };
    }
}

void
machine_unpack (const InternSet *values, Machine *machine,
                const PackedMachine *packed)
{
  for (unsigned i = 0; i < COUNT_OF (packed->registers); i++)
    machine->registers[i] = unpack_value (values, packed->registers[i]);
  machine->holds_words = packed->holds_words;
  machine->has_poison = packed->has_poison;
  machine->has_just_returned = packed->has_just_returned;
  machine->slot_count = packed->slot_count;
  for (unsigned i = 0; i < packed->slot_count; i++)
    {
      const PackedSlot *slot = &packed->slots[i];
      machine->slots[i] = (Slot){ slot->frame, slot->offset, slot->size,
                                  slot->is_older_than_call,
                                  unpack_value (values, slot->value) };
    }
}
