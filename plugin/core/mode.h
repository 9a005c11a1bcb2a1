/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The modes that users choose, and the level that each guarantees.  */

#ifndef SESES_CORE_MODE_H
#define SESES_CORE_MODE_H

#include <stdbool.h>

#include "core/level.h"
#include "support/buffer.h"

/* The experimental variants of `full'.  Each bit leaves out some of its
   fences.  */
enum omission
{
  OMIT_ALL_BUT_FIRST = 1 << 0,
  OMIT_CONSTANT_BRANCH = 1 << 1,
  OMIT_BRANCH = 1 << 2,
  OMIT_NO_LOADS = 1 << 3,
  OMIT_ONE_LOAD = 1 << 4,
  OMIT_DATA_INVARIANT = 1 << 5
};

struct hardening_mode
{
  enum level base;    /* The level whose rules it starts from.  */
  unsigned omissions; /* Only with the base `full'.  */
};

/* Read TEXT into *MODE, or append to ERROR what is wrong and return false.  */
bool parse_mode (const char *text, struct hardening_mode *mode,
                 struct text_buffer *error);

/* Append the canonical spelling of MODE to OUT.  */
void print_mode (struct hardening_mode mode, struct text_buffer *out);

/* Append to OUT a line of help for each mode.  */
void print_mode_help (struct text_buffer *out);

enum level guaranteed_level (struct hardening_mode mode);

/* Whether code that asked for mode INNER may be compiled in mode OUTER.  */
bool mode_covers (struct hardening_mode outer, struct hardening_mode inner);

/* The weakest mode that covers both A and B.  */
struct hardening_mode covering_mode (struct hardening_mode a,
                                     struct hardening_mode b);

#endif
