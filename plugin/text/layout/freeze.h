/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Freezes stretches of code, so that their distances in bytes stay as they
   are. harden/fixed_layout.c finds the stretches, and freeze.c also freezes
   whatever they depend on.  */

#ifndef SESES_TEXT_LAYOUT_FREEZE_H
#define SESES_TEXT_LAYOUT_FREEZE_H

#include "text/listing/listing.h"

enum
{
  FENCE_BYTES = 3,
  LONG_JUMP_BYTES = 5,
  RETURN_SEQUENCE_BYTES = 8 /* Ahead of the `ret'.  */
};

/* A set of items that is filled by ranges, in time linear in their number.  */
struct item_set
{
  size_t *next_outside; /* For a union-find.  */
};

struct freezer
{
  struct listing *listing;
  struct item_set sized, joined, entered, reported;

  /* Jumps that must keep their size, and whose targets are yet to be frozen.
   */
  size_t *jumps;
  size_t jump_count;
};

struct freezer new_freezer (struct listing *listing);

/* Keep the distance from the start of item FIRST to that of item END.  A guard
   may still stand ahead of either.  */
void freeze_between (struct freezer *freezer, size_t first, size_t end);

/* Control may come to each item from FIRST up to END.  */
void enter_between (struct freezer *freezer, size_t first, size_t end);

/* Report the items from FIRST up to END as a gap, even if they need no guard.
   No checker could tell at which of them control arrives.  */
void report_between (struct freezer *freezer, size_t first, size_t end);

/* Freeze all that the frozen code depends on, and release FREEZER.  */
void finish_freezing (struct freezer *freezer);

#endif
