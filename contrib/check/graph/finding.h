/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What can be wrong with a function.  */

#ifndef CHECK_FINDING_H
#define CHECK_FINDING_H

#include "support.h"

typedef enum __attribute__ ((packed))
{
  FINDING_UNSAFE_ADDRESS,
  FINDING_UNSAFE_CONDITION,
  FINDING_UNSAFE_TARGET,
  FINDING_UNSAFE_COUNT,
  FINDING_UNSAFE_DIVISION,
  FINDING_UNSAFE_ARITHMETIC,
  FINDING_UNSAFE_STACK,
  FINDING_UNSAFE_OPERAND,
  FINDING_UNSAFE_ARGUMENT,
  FINDING_MASK_AT_RETURN,
  FINDING_NOT_EXECUTABLE,
  FINDING_NO_POISON,
  FINDING_STRAY_POISON,
  FINDING_UNSAFE_MXCSR,
  FINDING_LOW_ADDRESSES,
  FINDING_FUSED,
  FINDING_UNFENCED_ACCESS,
  FINDING_UNFENCED_BRANCH,
  FINDING_UNFENCED_INDIRECT,
  FINDING_UNFENCED_RETURN,
  FINDING_STRAIGHT_LINE,
  FINDING_PATCH_SITE, /* One of those above, in a site.  */
  FINDING_NO_RSB_FILL,
  FINDING_NO_RSB_GUARD,
  FINDING_REPORTED_GAP,
  FINDING_WEAKER_COPY,
  FINDING_NO_RECORD,
  FINDING_NO_GUARANTEE,
  /* From here on the verdict is "cannot tell".  */
  FINDING_UNDECODABLE,
  FINDING_RUNS_INTO_DATA,
  FINDING_UNKNOWN_TARGET,
  FINDING_INSIDE_INSTRUCTION,
  FINDING_UNKNOWN_TABLE,
  FINDING_OLD_POISON
} FindingKind;

/* What made an operand unsafe.  */
typedef enum __attribute__ ((packed))
{
  CAUSE_NONE,
  CAUSE_ENTRY,
  CAUSE_LANDING_PAD,
  CAUSE_OUTSIDE,
  CAUSE_LOAD,
  CAUSE_ARITHMETIC,
  CAUSE_ACCESS,
  CAUSE_BRANCH,
  CAUSE_CALL
} CauseKind;

/* An instruction that hands an unsafe value on to another register.  Steps are
   numbered from 1, and paths share them.  */
typedef struct
{
  uint64_t address;
  uint32_t previous;
} CauseStep;

typedef struct
{
  uint64_t address;
  uint32_t last_step; /* Zero if no instruction hands the value on.  */
  CauseKind kind;
} Cause;

typedef struct
{
  uint64_t address;
  uint64_t replacement; /* The instruction, if it is patched in at ADDRESS.  */
  Cause cause;
  uint32_t function;
  FindingKind kind;
  FindingKind rule; /* With FINDING_PATCH_SITE, the one that is broken.  */
  uint8_t regno;    /* The unsafe register, if there is a cause.  */
  uint8_t gap;      /* With FINDING_REPORTED_GAP, the kind of its span.  */
} Finding;

unsigned count_finding_kinds (void);
const char *finding_name (FindingKind kind);

/* Sets *KIND to the kind that the LENGTH bytes at NAME name, if any does.  */
bool find_finding_kind (const char *name, size_t length, FindingKind *kind);

const char *finding_message (FindingKind kind);
const char *cause_name (CauseKind kind);

static inline bool
is_inconclusive (FindingKind kind)
{
  return kind >= FINDING_UNDECODABLE;
}

/* True if the finding is that an instruction breaks a rule of its level.  */
static inline bool
is_about_instruction (FindingKind kind)
{
  return kind < FINDING_PATCH_SITE && kind != FINDING_NOT_EXECUTABLE;
}

/* True if the finding is about the function and no instruction in it.  */
static inline bool
is_about_function (FindingKind kind)
{
  return kind == FINDING_NOT_EXECUTABLE || kind == FINDING_WEAKER_COPY
         || kind == FINDING_NO_RECORD || kind == FINDING_NO_GUARANTEE
         || kind == FINDING_OLD_POISON;
}

#endif
