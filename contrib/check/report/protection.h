/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a level protects the checked files from, and what that assumes.  */

#ifndef CHECK_PROTECTION_H
#define CHECK_PROTECTION_H

#include "graph/program.h"

/* Something that is counted in each file, and added up over all.  */
typedef enum
{
  FACT_BARE_RETURNS,
  FACT_EXEMPT,
  FACT_UNCHECKED_LIBRARIES,
  FACT_GUESSED,
  FACT_ASSUMED_SITES,
  FACT_UNCONFIRMED_LABELS, /* Files with hints, and without relocations.  */
  FACT_COMPUTED_TARGETS,
  FACT_CALLS_BEFORE_DATA,
  FACT_DATA_IN_CODE,
  FACT_SYSTEM_LOADS,
  FACT_MASKED_LOADS,
  FACT_UNTAGGED_BRANCHES,
  FACT_INDIRECT_BRANCHES,
  FACT_UNTRACKED_BRANCHES,
  FACT_UNSAFE_LANDINGS,
  FACT_UNFIT_FOR_IBT,
  FACT_OPEN_BRANCHES, /* Indirect ones, if IBT does not cover them.  */
  FACT_WITHOUT_ARITHMETIC,
  FACT_BYPASS_PROGRAMS,
  FACT_BYPASS_LIBRARIES,
  FACT_BYPASS_OBJECTS,
  FACT_BYPASS_LEFT_PROGRAMS,
  FACT_BYPASS_LEFT_PARTS,
  FACT_REPLACEABLE_COPIES,
  FACT_UNSEEN_COPIES,
  FACT_WITHOUT_STRAIGHT_LINE,
  FACT_VDSO_USERS, /* Files that look functions up in the vDSO.  */
  FACTS
} Fact;

typedef struct
{
  size_t count[FACTS];
} Facts;

typedef enum
{
  PROTECTED_FROM,
  NOT_PROTECTED_FROM,
  ASSUMES,
  HEADINGS
} Heading;

typedef struct
{
  Heading heading;
  const char *id; /* For programs; it never changes.  */
  char *text;
} Statement;

typedef VECTOR (Statement) Statements;

/* Those that a checked program shows.  */
Facts count_facts (const Program *program);

/* The name in JSON of a fact that count_facts gives, and else null.  */
const char *fact_key (Fact fact);

/* What covers the indirect branches of a file against Spectre v2: "IBT",
   "retpolines" or "none".  */
const char *branch_cover (const Facts *facts);

/* Empty at LEVEL_NONE.  */
Statements state_protection (Level level, const Facts *facts);
void statements_free (Statements *statements);

const char *heading_title (Heading heading);
const char *heading_key (Heading heading);

#endif
