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
  FENCE_ENTRY,    /* So would a value from before an entry.  */
  FENCE_CALL,     /* So would one from before a call.  */
  FENCE_EDGE,     /* So would one from before a jump.  */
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
  STUB_IN_TARGET, /* No other way leads there, so it opens the target.  */
  STUB_BEFORE_TARGET,
  STUB_OUT_OF_LINE,
  STUB_BESIDE_BRANCH,
  STUB_SHARED /* It is the stub of an earlier branch.  */
};

/* All that hardening adds to one instruction.  The emitters build it as it is,
   and the report counts it as it is.  */
struct placement
{
  /* Goes after the labels of the instruction, so on every path to it.  For a
     protected return it goes ahead of the whole sequence.  */
  enum fence_reason before;

  /* If set, the instruction is written in steps, with this fence after the one
     that loads: `shl; lfence; ret', or `mov; lfence; div'.  */
  enum fence_reason inside;

  /* Where those steps are a loop, this fence opens its body.  */
  enum fence_reason each_round;

  /* It breaks a rule for want of room for a fence or a trap.  That is a gap.
   */
  bool is_unmet;

  /* An lfence comes directly before it, be it `before' or an older one.  */
  bool follows_lfence;

  /* A trap goes directly after it.  */
  bool traps;

  /* Goes directly after the instruction, ahead of any label.  A mask here
     tests the branch's own condition.  */
  struct edge_guard next;

  /* Goes on the taken edge of a branch and on no other path.  A mask here
     tests the negated condition.  */
  struct edge_guard taken;
  enum stub stub;

  /* The instruction that STUB_OUT_OF_LINE goes ahead of, or the branch that
     owns STUB_SHARED.  */
  size_t stub_home;

  /* It runs on through the stub ahead of the next instruction, in place of
     jumping over it.  */
  bool slides_on;

  struct poison_placement poison;

  /* What may be unsafe once `before' has run, and what the code after the
     instruction counts on being safe.  If it turns out to be more than its
     facts said, it is hardened on its own within these bounds.  */
  cell_set unsafe;
  cell_set relied_on;

  /* What the code from here on counts on being safe ahead of `before'.  */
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
  ROOM_FOR_FENCE, /* Control may really get there, so it must do no harm.  */
  NO_ROOM
};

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

  /* Other code may jump to a place in it that is no entry, with all its
     registers safe but with any values in them.  */
  bool has_unseen_edges;

  /* It has 64-bit pointers, so it may be linked with code that keeps a poison.
   */
  bool may_meet_poison;

  /* One for each instruction.  Null if each can have a trap, and has none.  */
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
