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
   do: a kernel redirects calls as it runs, and takes a function whose address
   is named for a target of indirect calls.  No index or return address has
   this value.  */
#define KERNEL_TAG (-128)

/* What a check expects in the poison's register (rule P3).  */
enum check
{
  CHECK_NONE,   /* There is none, so a fence comes before the poison's use.  */
  CHECK_TAG,    /* Its own address.  */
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
  /* If all of these are masked, its one load faults on a wrong path.  */
  cell_set address;

  /* Every register that it changes, those that it only steps included.  */
  cell_set changed;

  /* The register that has the index, for HANDOVER_INDEX.  */
  cell_set index;

  /* The check that may follow it, if it is an entry, a call or the endbr64
     of a landing.  */
  enum check check;

  bool has_live_flags; /* Ahead of it.  A mask would destroy them.  */
  bool is_busy;        /* The poison's register holds something else there.  */
  bool is_cold;        /* It is not expected to run, and a fence is shorter. */

  /* It may leave anything in the poison's register and in that of the ones. */
  bool clobbers;

  /* It is opaque, but has no edge and leaves those two alone.  */
  bool runs_straight;

  /* A comparison whose load can go through a spare register.  */
  bool can_unfold;

  /* A comparison with 0, whose place a mask of its operand can take.  */
  bool is_test;

  /* A branch that has a spare register, and whose flags nothing else reads. */
  bool can_fork;

  /* An indirect jump that stays in the code, as a computed goto does too.  */
  bool is_table_jump;

  /* Only such jumps lead here from afar, and there is room for a check.  */
  bool is_tracked_target;
};

/* The code that keeps and uses the poison at one instruction, in its order. */
struct poison_placement
{
  enum landing landing;

  /* Control comes here from outside, so the registers are set afresh.  */
  bool zeroes_before;
  bool sets_ones_before;

  /* Any fence comes next, and then these.  */
  cell_set masks;
  cell_set address_masks; /* Those of them that make some load no source.  */
  bool unfolds;
  bool forks; /* A branch, which then needs no update on either edge.  */
  enum handover handover;

  /* The instruction.  */
  bool has_masked_address;

  enum check check;
  cell_set check_masks; /* Moves on the check's own flags.  */
  bool zeroes_after;
  bool sets_ones_after;
};

#endif
