/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The state of the walk over one code section of both objects.  */

#ifndef SESES_AS_VERIFY_CURSOR_H
#define SESES_AS_VERIFY_CURSOR_H

#include "as/verify/comparison.h"

struct cursor
{
  struct comparison *comparison;
  size_t index;
  struct section_pair *pair;
  int64_t at[SIDES];

  /* On each side, the offset of the next label that the two have not both
     passed, or of the section's end.  A side that has reached its limit waits
     for the other.  */
  int64_t limit[SIDES];
  size_t anchor;

  unsigned bits;        /* 16, 32 or 64: how the code at hand is decoded.  */
  size_t moved_returns; /* Returns whose return sequence stands further on.  */
};

/* Add a step of SIZE bytes on SIDE, and move past it.  The pointer holds until
   the next step is added.  */
struct step *add_step (struct cursor *cursor, enum side side, enum role role,
                       int64_t size);

/* Make partners of the last steps of the two sides.  */
void pair_last_steps (struct cursor *cursor);

/* bypass.c.  */

/* If a bypass starts with the hardened instruction COMPARE, return its end. If
   not, return 0.  */
int64_t end_of_bypass (const struct cursor *cursor,
                       const struct insn *compare);

/* rewrites.c.  */

/* Advance *INSN to the next instruction that is neither a fence nor
   padding.  */
bool skip_guards (const struct cursor *cursor, struct insn *insn);

/* If the hardened code at CURSOR is a known rewrite of ORIGINAL, return its
   end.  If not, return 0.  *FIRST is its first instruction, and is changed to
   the one that has the operand of ORIGINAL.  */
int64_t end_of_rewrite (const struct cursor *cursor,
                        const struct insn *original, struct insn *first);

/* The end of the return sequence at OFFSET in the hardened section, or 0.  */
int64_t end_of_return_sequence (const struct cursor *cursor, int64_t offset);

#endif
