/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The fixed sequences that make a tag and that check one.  */

#ifndef CHECK_SEQUENCES_H
#define CHECK_SEQUENCES_H

#include "graph/program.h"

#define POISON_REGISTER REGNO_R11

/* The tag of each direct call in a kernel.  */
#define KERNEL_TAG (-128)

/* The even condition codes.  The next number is the opposite of each.  */
enum
{
  CONDITION_OVERFLOW = 0,
  CONDITION_BELOW = 2,
  CONDITION_EQUAL = 4,
  CONDITION_BELOW_OR_EQUAL = 6,
  CONDITION_SIGN = 8,
  CONDITION_PARITY = 10,
  CONDITION_LESS = 12,
  CONDITION_LESS_OR_EQUAL = 14
};

#define CONDITION_NOT_EQUAL (CONDITION_EQUAL + 1)

/* True of what an assembler may put between two steps.  */
static inline bool
is_filler (const Insn *insn)
{
  return insn->kind == INSN_NOP || insn->kind == INSN_LFENCE;
}

/* Gives the instructions of each such sequence their own InsnKind, going by
   their shape alone. poison/state.c decides whether a sequence works where it
   stands.  */
void mark_poison_sequences (Program *program);

/* The first instruction of the check that the entry opens with, or zero.  */
NodeId check_at (const Program *program, NodeId entry);

#endif
