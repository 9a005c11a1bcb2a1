/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What placement knows and decides about the poison register, which is 0 on
   the path that really runs and all ones on a wrong one.  The rules are P1 to
   P8 of doc/guarantees.md.  */

#ifndef SESES_CORE_PLACE_COMMON_POISON_FACTS_H
#define SESES_CORE_PLACE_COMMON_POISON_FACTS_H

#include "core/facts.h"

#define POISON_REGISTER CELL_R11

/* Holds all ones, in a function that has no other use for it.  */
#define ONES_REGISTER CELL_R10

/* The tag of every direct call in a kernel.  The callee's address would not
   do, for two reasons: a kernel redirects calls as it runs, and objtool takes
   any function whose address is used for a target of indirect calls.  No table
   index or return address has this value.  */
#define KERNEL_TAG (-128)

/* What a check expects in the poison's register (rule P3).  */
enum check
{
  /* No check.  A fence comes before the poison is used.  */
  CHECK_NONE,
  CHECK_TAG,    /* The address of the check itself.  */
  CHECK_POISON, /* The poison itself, at the entry of a local function.  */
  CHECK_KERNEL  /* KERNEL_TAG, at the entry of a kernel's function.  */
};

/* Where the target of indirect jumps has its check.  */
enum landing
{
  LANDING_NONE,
  LANDING_IN_PLACE, /* Nothing else leads there.  */
  LANDING_STUB      /* The tables are sent to a stub, which jumps on.  */
};

/* What the provider allows at one instruction.  */
struct poison_facts
{
  /* The registers in the address of its only load.  If all are masked, that
     load faults on a wrong path.  */
  cell_set address;

  /* Every register that it changes, those that it only steps included.  */
  cell_set changed;

  /* The register that has the index, for HANDOVER_INDEX.  */
  cell_set index;

  /* The check that may follow it, if it is an entry, a call or the endbr64
     of a landing.  */
  enum check check;

  /* The flags are live ahead of it, so a mask would destroy them.  */
  bool has_live_flags;
  bool is_busy; /* %r11 holds something other than the poison here.  */
  bool is_cold; /* It is not expected to run, and a fence is shorter. */

  /* It may overwrite %r11 and %r10.  */
  bool clobbers;

  /* It is opaque, but has no jump, and changes neither %r11 nor %r10.  */
  bool runs_straight;

  /* A comparison with memory that can be split into a load into a spare
     register, and a comparison of registers.  */
  bool can_unfold;

  /* A comparison with 0.  A mask of its operand sets the same flags, and so
     can replace it.  */
  bool is_test;

  /* A branch that has a spare register, and whose flags nothing else reads. */
  bool can_fork;

  /* An indirect jump within the function: a switch or a computed goto.  */
  bool is_table_jump;

  /* The only indirect jumps to here are such table jumps, and there is room
     for a check.  */
  bool is_tracked_target;
};

/* The code that keeps and uses the poison at one instruction.  The fields are
   in the order of that code.  */
struct poison_placement
{
  enum landing landing;

  /* Control comes here from outside, so the registers are set afresh.  */
  bool zeroes_before;
  bool sets_ones_before;

  /* Any fence comes next, and then the masks of these registers.  */
  cell_set masks;
  /* The masks that protect the address of a load, whose result then needs
     none.  */
  cell_set address_masks;
  bool unfolds;
  bool forks; /* A branch, which then needs no update on either edge.  */
  enum handover handover;

  /* The instruction itself comes here.  */
  bool has_masked_address;

  enum check check;
  /* The registers that are masked by a cmov on the flags of the check.  */
  cell_set check_masks;
  bool zeroes_after;
  bool sets_ones_after;
};

#endif
