/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What placement is given, and what it decides for each instruction.  */

#ifndef SESES_CORE_PLACE_COMMON_PLACEMENT_H
#define SESES_CORE_PLACE_COMMON_PLACEMENT_H

#include "core/facts.h"
#include "core/options.h"
#include "core/place/common/poison_facts.h"

enum fence_reason
{
  FENCE_NONE,
  FENCE_ACCESS,   /* `full': before a memory access.  */
  FENCE_BRANCH,   /* `full': before a branch.  */
  FENCE_LOAD,     /* A loaded value would reach a sensitive operand.  */
  FENCE_ENTRY,    /* A value from before an entry would reach one.  */
  FENCE_CALL,     /* A value from before a call would reach one.  */
  FENCE_EDGE,     /* A value from before a jump would reach one.  */
  FENCE_RETURN,   /* `cfi': in the return sequence.  */
  FENCE_INDIRECT, /* `cfi': before an indirect call or jump.  */
  FENCE_RSB,      /* In a return stack buffer sequence.  */
  FENCE_REASON_COUNT
};

/* The code that opens an edge: a fence, or masks, or nothing.  */
struct edge_guard
{
  enum fence_reason fence;
  cell_set masks;

  /* An update of the poison comes ahead of any fence, and its masks after.  */
  bool updates;
  cell_set poison_masks;
};

static inline bool
has_code (const struct edge_guard *guard)
{
  return guard->fence != FENCE_NONE || guard->masks || guard->updates
         || guard->poison_masks;
}

/* Where the guard of a taken edge stands.  stubs.h has a picture of each.  */
enum stub
{
  STUB_NONE,
  /* Only this edge leads to the target, so the guard goes at the start of the
     target.  */
  STUB_IN_TARGET,
  STUB_BEFORE_TARGET,
  STUB_OUT_OF_LINE,
  STUB_BESIDE_BRANCH,
  STUB_SHARED /* It is the stub of an earlier branch.  */
};

/* All that hardening adds to one instruction.  The emitters build it as it is,
   and the report counts it as it is.  */
struct placement
{
  /* The fence ahead of the instruction.  It goes after the labels, so every
     path runs it.  For a protected return it goes ahead of the whole
     sequence.  */
  enum fence_reason before;

  /* If set, the instruction is written in steps, with this fence after the one
     that loads: `shl; lfence; ret', or `mov; lfence; div'.  */
  enum fence_reason inside;

  /* Where those steps are a loop, this fence opens its body.  */
  enum fence_reason each_round;

  /* A fence or a trap is needed here, and there is no room for it.  That is a
     gap.  */
  bool is_unmet;

  /* An lfence comes directly before the instruction: either `before', or one
     that the code had already.  */
  bool follows_lfence;

  /* A trap goes directly after it.  */
  bool traps;

  /* The guard of the edge that falls through.  It goes directly after the
     instruction, ahead of any label.  A mask here tests the branch's own
     condition.  */
  struct edge_guard next;

  /* The guard of a branch's taken edge, which no other path runs.  A mask here
     tests the negated condition.  */
  struct edge_guard taken;
  enum stub stub;

  /* The instruction that STUB_OUT_OF_LINE goes ahead of, or the branch that
     owns STUB_SHARED.  */
  size_t stub_home;

  /* Control falls through the stub that stands ahead of the next instruction,
     and does not jump over it.  */
  bool slides_on;

  struct poison_placement poison;

  /* `unsafe' is what may be unsafe once `before' has run.  `relied_on' is what
     the code after the instruction needs to be safe.  If GCC prints more than
     the facts described, the filter hardens that text between these two
     sets.  */
  cell_set unsafe;
  cell_set relied_on;

  /* The cells that must be safe ahead of `before', for the sake of all later
     code.  */
  cell_set needed;
};

static inline bool
has_stub_at_target (const struct placement *placement)
{
  return placement->stub == STUB_IN_TARGET
         || placement->stub == STUB_BEFORE_TARGET;
}

/* What can be added behind a jump or a return.  */
enum room
{
  ROOM_FOR_TRAP,
  /* Control may really get there, so only an lfence will do.  */
  ROOM_FOR_FENCE,
  NO_ROOM
};

/* What follows a jump or a return, for the rule against straight-line
   speculation.  */
struct sequel
{
  bool stops; /* The next bytes are a trap or a barrier.  */
  enum room room;
};

/* A function, or any other run of instructions in layout order.  */
struct code
{
  const struct insn_facts *insns;
  size_t count;
  bool prefers_size;
  bool prefers_compile_time; /* As at -O0.  */

  /* A later stage protects the returns, since only it can tell a `ret' from a
     jump to a thunk.  */
  bool leaves_returns;

  /* Its .cfi directives are written already, so a stub runs with the frame of
     the place where it stands.  */
  bool has_fixed_unwind_info;

  /* Other code may jump into it at a place that is not an entry.  All
     registers are safe on such a jump, but none is known to hold a
     constant.  */
  bool has_unseen_edges;

  /* It has 64-bit pointers, so it may be linked with code that keeps a poison.
   */
  bool may_meet_poison;

  /* One for each instruction.  Null means that no instruction is followed by a
     trap yet, and that each has room for one.  */
  const struct sequel *sequels;

  /* One for each instruction.  Null if the code has no register for the
     poison, and so meets a poison level with fences alone.  */
  const struct poison_facts *poison;
  bool has_ones_register;
};

/* Whether code of POLICY with 64-bit pointers obeys rule P6.  */
bool hands_over (const struct policy *policy);

/* Whether INSN is an indirect call or tail call that POLICY lets go without an
   lfence directly before it.  */
bool needs_only_safe_target (const struct policy *policy,
                             const struct insn_facts *insn);

/* One word for REASON, and a short sentence.  */
const char *fence_reason_name (enum fence_reason reason);
const char *fence_reason_text (enum fence_reason reason);

#endif
