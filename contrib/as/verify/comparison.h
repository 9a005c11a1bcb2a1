/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the stages of the comparison share.  verify.c gives their order.  */

#ifndef SESES_AS_VERIFY_COMPARISON_H
#define SESES_AS_VERIFY_COMPARISON_H

#include "as/verify/insn.h"

enum side
{
  ORIGINAL,
  HARDENED,
  SIDES
};

#define NO_STEP SIZE_MAX

/* Where control arrives once it has passed any guards, padding and jumps.  */
struct arrival
{
  /* Always a place in the original, so that both sides can be compared.  */
  struct place place;
  uint16_t masks; /* A bit for the condition of each mask on the way.  */
};

/* One instruction, the several that replace one, or a run of data.  */
struct step
{
  int64_t offset, size;
  size_t partner; /* The same step in the other object, or NO_STEP.  */
  enum role role;
  int condition;
  bool falls_through;
  bool is_call;
  bool owns_next_label;
  bool is_inverted; /* A jcc on the opposite of its partner's condition.  */
  bool has_target;
  struct place target; /* Of a direct jump or call.  */

  /* The rest is filled in by flow.c.  */
  bool is_reached; /* By falling in or by a jump.  */
  bool is_entered; /* By a call or a return.  */
  bool has_arrival;
  struct arrival arrival;

  /* The offset in the original of the first code or data from here on.  */
  int64_t next_code;
};

/* The steps of one code section, which cover it without a hole.  */
struct steps
{
  struct step *at;
  size_t count, capacity;
};

/* An operand that may differ between the objects, for the later stages to
   account for.  */
struct operand_pair
{
  size_t section;
  int64_t offset; /* Of the instruction in the original.  */
  enum
  {
    OPERAND_CONSTANT, /* `value' holds it in its offset.  */
    OPERAND_ADDRESS,
    OPERAND_RELOCATED /* `value' is what the relocations give.  */
  } kind;
  struct place value[SIDES];
  const struct relocation *relocation[SIDES];
};

/* A label of a code section, by its offset in each object.  */
struct anchor
{
  int64_t offset[SIDES];
  const char *name;
};

struct section_pair
{
  const struct section *section[SIDES];
  struct steps steps[SIDES];
  struct anchor *anchors;
  size_t anchor_count;

  /* For data: the bytes before this offset are the same in both objects.  */
  int64_t common_prefix;

  /* How far each run of data in code has moved, in ascending order.  */
  int64_t *data_shifts;
  size_t data_shift_count;
};

struct comparison
{
  struct image image[SIDES];
  struct section_pair *pairs;
  size_t pair_count;
  struct operand_pair *operands;
  size_t operand_count, operand_capacity;

  /* The step from which the last distance was measured.  */
  size_t base_section, base_step;
};

/* End the program, saying that WHAT is wrong at OFFSET in SECTION of the
   original.  WHAT is a format with at most one %s, for NAME.  */
_Noreturn void mismatch (const struct section *section, int64_t offset,
                         const char *what, const char *name);

/* For qsort and bsearch.  */
int compare_anchors (const void *first, const void *second);

/* match.c: fill in the steps of code section INDEX.  */
void match_section (struct comparison *comparison, size_t index);

/* flow.c.  */

/* Check that each step leads to the same steps in both objects.  */
void check_flow (struct comparison *comparison);

/* The step that holds OFFSET, or null.  */
struct step *step_at (const struct steps *steps, int64_t offset);

/* Whether the two offsets AT, one in each object, name the same place of PAIR.
   Either both lie just before the same code or data, or both lie equally far
   into it.  */
bool is_same_position (const struct section_pair *pair,
                       const int64_t at[SIDES]);

/* Whether the offsets AT hold a label that followed a call or a store in the
   original, and now has a guard between itself and that instruction.  */
bool is_parted (const struct section_pair *pair, const int64_t at[SIDES]);

/* Whether control that is sent to the places AT goes on in the same way.  */
bool is_same_arrival (const struct comparison *comparison,
                      const struct place at[SIDES]);

/* references.c: check that each address names the same thing in both.  */
void check_symbol (const struct comparison *comparison,
                   const struct symbol *const symbol[SIDES]);
void check_references (struct comparison *comparison);

/* distances.c.  */

/* A constant near OFFSET in SECTION has the value VALUE[side] in each object.
   Return whether, in both, it is the distance between the same two places of
   the code.  */
bool is_distance (struct comparison *comparison, size_t section,
                  int64_t offset, const int64_t value[SIDES]);

/* Check that the constants, and the data among code, are the same but for such
   distances.  */
void check_constants (struct comparison *comparison);

#endif
