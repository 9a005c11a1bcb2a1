/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The abstract machine: a value for each general register and for some slots
   of the stack.  */

#ifndef CHECK_MACHINE_H
#define CHECK_MACHINE_H

#include "values/value.h"

#define MAX_SLOTS 32

typedef struct
{
  NodeId frame; /* As in a term of the stack.  */
  int32_t offset;
  uint8_t size;
  bool is_older_than_call;
  Value value;
} Slot;

typedef struct
{
  Value registers[REGNO_VECTOR];
  /* The vector registers that were filled only by moves, with no
     arithmetic.  */
  RegSet holds_words;
  bool has_poison;        /* %r11 is 0 on every path that really runs.  */
  bool has_just_returned; /* Only padding and fences have run since a call.  */
  unsigned slot_count;
  Slot slots[MAX_SLOTS]; /* All other memory on the stack is unknown.  */
} Machine;

/* The bytes of a machine that are in use.  A copy needs no more.  */
static inline size_t
machine_size (const Machine *machine)
{
  return offsetof (Machine, slots) + machine->slot_count * sizeof (Slot);
}

/* The state at the entry of a function, and at a node of which nothing is
   known.  */
void machine_at_entry (const Program *program, Machine *machine, NodeId id);
void machine_unknown (Machine *machine, NodeId id);

/* Makes *MACHINE the union of both, at the node ID.  True if it changed.  */
bool machine_join (const Program *program, Machine *machine,
                   const Machine *other, NodeId id);

/* The slot that %rsp points to, if it is known.  */
const Slot *machine_top (const Machine *machine);

/* True if %rsp is known to be as at the entry of the function.  */
bool machine_is_at_entry_depth (const Machine *machine);

static inline unsigned
word_size (const Program *program)
{
  return program->image.long_mode ? 8 : 4;
}

/* These reach the slots if ADDRESS is a known place on the stack.  */
Value machine_load (const Program *program, const Machine *machine,
                    const Value *address, unsigned size);
void machine_store (Machine *machine, const Value *address, unsigned size,
                    const Value *value);

/* ID is the node that writes the register.  */
void machine_set_register (Machine *machine, NodeId id, unsigned regno,
                           Value value);

void machine_push (Machine *machine, unsigned size, const Value *value);
Value machine_pop (const Program *program, Machine *machine, unsigned size);
void machine_move_stack_pointer (Machine *machine, int bytes);

/* Forgets the slots that a callee overwrites.  */
void machine_clear_below_top (Machine *machine);

#endif
