/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Counts per function, and the CSV report that holds them.  */

#ifndef SESES_CORE_OUTPUT_REPORT_H
#define SESES_CORE_OUTPUT_REPORT_H

#include "core/place/place.h"
#include "support/buffer.h"

struct tally
{
  unsigned long instructions;
  unsigned long fences[FENCE_REASON_COUNT];
  unsigned long masks;
  unsigned long updates;   /* Of the poison, on edges.  */
  unsigned long handovers; /* Of the poison, to and from other functions.  */
  unsigned long gaps;
  double cost; /* Estimated cycles added to one call.  */
};

/* Add to TALLY the instructions of CODE and all that PLACEMENTS put there.  */
void tally_placements (struct tally *tally, const struct code *code,
                       const struct placement *placements);

struct report_row
{
  char *file;
  char *function;
  struct policy policy;
  struct tally tally;
};

/* All zeros is an empty report.  */
struct report
{
  struct report_row *rows;
  size_t count;
  size_t capacity;
};

void report_add (struct report *report, const char *file, const char *function,
                 const struct policy *policy, const struct tally *tally);

/* Append REPORT to the file at PATH, costliest function first, in one piece
   even if other processes do the same.  On failure set errno and return
   false.  */
bool report_append_to (struct report *report, const char *path);

void report_free (struct report *report);

#endif
