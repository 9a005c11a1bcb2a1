/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The levels of doc/guarantees.md, as a table.  Placement reads a level's row
   and never asks which level it is.  */

#ifndef SESES_CORE_LEVEL_H
#define SESES_CORE_LEVEL_H

#include "core/facts.h"

/* Records store these numbers, so a new level goes last.  Their order says
   nothing of strength: ask level_covers.  */
enum level
{
  LEVEL_NONE,
  LEVEL_LVI,
  LEVEL_FLOW,
  LEVEL_FULL,
  LEVEL_SLH,
  LEVEL_SLH_STRONG,
  LEVEL_COUNT
};

/* The code that makes an unsafe value safe.  */
enum guard
{
  GUARD_FENCE = 1 << 0,      /* An lfence ahead of an instruction.  */
  GUARD_EDGE_FENCE = 1 << 1, /* An lfence that only one edge runs.  */
  GUARD_MASK = 1 << 2,       /* A cmov from %rsp on an edge (rule 9).  */

  /* An `or' of the poison (rule P5).  A level with this guard also hands the
     poison over at each call and return, or has a barrier there (rule P6).  */
  GUARD_POISON = 1 << 3
};

/* The shortcuts that a level allows.  */
enum liberty
{
  /* Constants stay safe across an edge (rule 8).  */
  LIBERTY_CONSTANTS = 1 << 0,
  /* An indirect call needs only a safe target, and no lfence of its own.  */
  LIBERTY_TARGETS = 1 << 1,
  LIBERTY_NEEDS = 1 << 2 /* Callers make arguments safe (rule 1).  */
};

struct level_rules
{
  /* Bit N is set if code of this level meets level N too.  */
  unsigned covers;

  /* The traits of the instructions whose results are unsafe (rule 3).  */
  unsigned sources;

  /* The cells that become unsafe on each edge of a conditional or indirect
     jump.  The frame pointer is exempt (rule 8).  */
  cell_set after_edge;

  /* What is unsafe after a call whose return is fenced (rules 6 and 7).  */
  cell_set after_call;

  /* Every access and conditional jump has a barrier ahead of it (rule 10).  */
  bool fences_accesses;

  /* The guards that placement may choose from.  */
  unsigned guards;

  unsigned liberties;
};

const struct level_rules *rules_of (enum level level);

static inline bool
is_poison_level (enum level level)
{
  return rules_of (level)->guards & GUARD_POISON;
}

/* Whether code of level OUTER meets level INNER too.  This is a partial order:
   it may be that neither of two levels covers the other.  */
bool level_covers (enum level outer, enum level inner);

/* The least level that covers both A and B.  */
enum level covering_level (enum level a, enum level b);

#endif
