/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What is known of the poison before an instruction, on all paths there.

   An edge does not end IS_CURRENT.  It adds to what is owed, and the poison
   counts again once nothing is:

        jae     .L3                     # falling through owes "ae"
        cmovae  ones(%rip), %r11        # paid
        or      %r11, %rax              # a mask  */

#ifndef CHECK_POISON_STATE_H
#define CHECK_POISON_STATE_H

#include "poison/sequences.h"

/* A bit for each general register, and one for each condition code.  */
typedef uint16_t Registers, Conditions;

/* At each end of the address space, for rule P5.  */
#define UNMAPPED_BYTES 4096

/* What %r11 may hold on a path that really runs.  */
enum
{
  HOLDS_ZERO = 1,
  HOLDS_ONES = 2,
  HOLDS_TAG = 4,
  HOLDS_DATA = 8,  /* Any other value that the function has put there.  */
  HOLDS_STRAY = 16 /* What other code has left, or a faulty update made.  */
};

/* Progress through one of the sequences.  It is kept only while no other path
   joins.  */
typedef enum __attribute__ ((packed))
{
  STEP_NONE,
  STEP_ARRIVED,  /* Control has been handed over, and nothing done since.  */
  STEP_CHECKING, /* The address of the check is in a register.  */
  STEP_COMPARED, /* ZF says whether the tag was that address.  */
  STEP_TESTED,   /* ZF says whether a poison that is handed over is 0.  */
  STEP_CHECKED, /* ZF is set if the path is right, and clear if it is wrong. */
  STEP_ADDRESSED, /* The address for a tag is in a register.  */
  STEP_TAGGED,
  /* The tag is KERNEL_TAG, which is valid only for a direct call or jump.  */
  STEP_KERNEL_TAGGED,
  STEP_INDEXED, /* The tag is the index of the jump, or all ones.  */
  STEP_AT_CASE, /* This instruction is the target of such a jump.  */
  STEP_FORKING,
  STEP_FORKED /* The jump has fallen through, and the poison is in its copy. */
} Step;

typedef struct
{
  Registers masked; /* All ones on a wrong path, with no edge since.  */
  Registers ones;   /* All ones on any path.  */
  /* Conditions that await an update.  If one holds, an edge was
     mispredicted.  */
  Conditions owed;
  Conditions never; /* These are false on a path that really runs.  */
  uint8_t holds;
  Step step;

  /* On a wrong path %r11 is all ones, or a condition that is owed holds.  */
  bool is_current;
  bool is_fenced; /* No path here is wrong.  */
  bool is_reached;
} Poison;

/* True if no wrong path gets here without all ones in %r11.  */
static inline bool
is_poisoned (const Poison *poison)
{
  return (poison->is_current && !poison->owed)
         || poison->ones & REG_BIT (POISON_REGISTER);
}

/* True if %r11 is fit for a mask or a tag.  */
static inline bool
has_poison (const Poison *poison)
{
  return is_poisoned (poison) && poison->holds == HOLDS_ZERO;
}

/* Makes *POISON what holds in both.  True if it changed.  */
bool poison_meet (Poison *poison, const Poison *other);

/* The state after an instruction other than a call.  */
Poison poison_after (const Program *program, const Insn *insn, Poison before);

/* The state on the edge of a conditional jump that is the wrong one if WRONG
   holds.  */
Poison poison_after_branch (unsigned wrong, Poison before);

/* True if the jump is that of a check or a fork, and so goes the same way on
   each wrong path.  */
bool is_jump_of_check (const Poison *before, const Insn *insn);

/* True if the instruction has the shape of a mask, "or %r11, %reg".  */
bool reads_as_mask (const Insn *insn);

/* True if its result is all ones on each wrong path: a mask in that shape or
   behind a check, or a move of a fork.  */
bool is_mask (const Program *program, const Poison *before, const Insn *insn);

/* True if it loads through masked registers, and so faults on a wrong path. */
bool is_masked_load (const Program *program, const Poison *before,
                     const Insn *insn);

#endif
