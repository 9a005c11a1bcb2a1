/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finding the waivers that apply to a function.  */

#ifndef CHECK_WAIVE_H
#define CHECK_WAIVE_H

#include "report/allow.h"
#include "report/evidence.h"

/* A function that does not pass, with all that a waiver may ask of it.  */
typedef struct
{
  const Evidence *evidence;
  size_t file;
  const Program *program;
  Symbols *symbols;
  const Function *function;
  const char *name, *origin, *code;
  KindSet kinds; /* Of its findings.  */
} Subject;

typedef struct
{
  const Waiver *by_kind[64]; /* Null for a kind that is not waived.  */
  KindSet open; /* The kinds of its findings that are not waived.  */

  /* The first waiver that would cover an open kind if all its conditions held,
     and the condition that fails.  */
  const Waiver *lapsed;
  Condition unmet;
} Waivers;

/* Each kind gets the first waiver that applies, which is marked as used.  */
Waivers find_waivers (Allowlist *list, const Subject *subject);

/* The first waiver of all of FILE, which is marked as used, or null.  */
const Waiver *find_file_waiver (Allowlist *list, const Evidence *evidence,
                                size_t file);

#endif
