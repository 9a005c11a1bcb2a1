/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What placement knows and decides about the poison register, which is 0 on
   the path that really runs and all ones on a wrong one.  The rules are P1 to
   P7 of doc/guarantees.md.  */

#ifndef SESES_CORE_PLACE_POISON_H
#define SESES_CORE_PLACE_POISON_H

#include "core/facts.h"

#define POISON_REGISTER CELL_R11

/* Holds all ones, in a function that has no other use for it.  */
#define ONES_REGISTER CELL_R10

/* How the poison is picked up, at the entry or after a call.  */
enum pickup
{
  PICKUP_NONE, /* It is not, so a fence comes before its next use.  */
  PICKUP_ENTRY,
  PICKUP_KEPT,  /* The callers leave it in its register.  */
  PICKUP_STACK, /* After a call, with no check of the return address.  */
  PICKUP_CHECKED,

  /* The same, but the callee may have left another address in the slot, as
     setjmp does.  A mismatch runs a fence, and so cannot poison a real path.
   */
  PICKUP_GUARDED,

  /* The callee returns it in its register, as the return address or all ones.
   */
  PICKUP_RETURNED
};

/* How the poison goes along with a call, tail call or return.  */
enum handover
{
  HANDOVER_NONE, /* It does not, so a fence follows the last edge.  */
  HANDOVER_CALL,
  HANDOVER_EXIT,
  HANDOVER_KEPT,
  HANDOVER_RETURNED,
  HANDOVER_JUMP /* As at an exit, but the poison stays current.  */
};

/* What the provider allows at one instruction.  */
struct poison_facts
{
  /* If all of these are masked, its one load faults on a wrong path.  */
  cell_set address;

  /* Every register that it changes, those that it only steps included.  */
  cell_set changed;

  enum pickup pickup;
  enum handover handover;

  bool has_live_flags; /* Ahead of it.  A mask would destroy them.  */
  bool is_busy;        /* The poison's register holds something else there.  */
  bool is_cold;        /* It is not expected to run, and a fence is shorter. */

  /* It may leave anything in the poison's register and in that of the ones. */
  bool clobbers;

  /* Whatever it does to %rsp leaves the top bit as it is.  */
  bool stays_in_stack;

  /* It is opaque, but has no edge and leaves those two alone.  */
  bool runs_straight;

  /* A comparison whose load can go through a spare register.  */
  bool can_unfold;

  /* A branch whose condition can go through a spare register.  */
  bool can_retest;

  /* An indirect jump that stays in the code, as a computed goto does too.  */
  bool is_table_jump;

  /* The poison is current when a jump table leads here.  */
  bool is_tracked_target;
};

/* The code that keeps and uses the poison at one instruction, in its order. */
struct poison_placement
{
  /* Control comes here from outside, so the registers are set afresh.  */
  bool zeroes_before;
  bool sets_ones_before;

  /* Any fence comes next, and then these.  */
  cell_set masks;
  cell_set address_masks; /* Those of them that make some load no source.  */
  bool unfolds;
  bool retests;
  enum handover handover;

  /* The instruction.  */
  bool has_masked_address;

  enum pickup pickup;
  bool zeroes_after;
  bool sets_ones_after;
};

#endif
