/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the registers and the stack hold at one place in the code.  */

#ifndef SESES_TEXT_ADDRESSES_STATE_H
#define SESES_TEXT_ADDRESSES_STATE_H

#include "text/addresses/value.h"

enum
{
  /* After the sixteen general registers come two summary values: one for all
     other registers, and one for the rest of the stack.  Each stands for many
     places, so a write adds to it and never replaces it.  */
  OTHER_REGISTERS = CELL_R16,
  OTHER_SLOTS,
  VALUE_COUNT,

  /* The number of stack slots that are tracked one by one.  Any more go to
     OTHER_SLOTS.  */
  MAX_SLOTS = 6
};

struct slot
{
  int32_t offset; /* From %rsp at the entry, so 0 holds the return address.  */
  struct value value;
};

/* All zeros is the state of code that no path has reached yet.  */
struct state
{
  struct value values[VALUE_COUNT];
  struct slot slots[MAX_SLOTS];
  size_t slot_count;
};

/* The state where paths meet, with the unions of origins that they make.  */
struct meeting
{
  struct state state;
  origin_id merged[VALUE_COUNT + MAX_SLOTS];
};

/* The state at the entry of code about whose caller nothing is known.  It gets
   a slot for RETURN_ADDRESS if there is one.  */
struct state entry_state (origin_id return_address);

/* Add STATE to MEETING, and return whether that changed it.  */
bool meet (struct origins *origins, struct meeting *meeting,
           const struct state *state);

/* ADDRESS is of the kind VALUE_STACK.  */
struct value load_from_stack (struct merger merger, const struct state *state,
                              struct value address);
void store_on_stack (struct merger merger, struct state *state,
                     struct value address, struct value value);

/* The union of all that the stack may hold, except a return address that is
   still where the call put it.  */
struct value anything_on_stack (struct merger merger,
                                const struct state *state);

#endif
