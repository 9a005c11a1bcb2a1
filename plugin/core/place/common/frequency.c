/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Guesses how often code runs from the loops in its layout.  */

#include <stdlib.h>

#include "core/facts.h"
#include "support/memory.h"

enum
{
  TRIPS_PER_LOOP = 8,
  DEEPEST_LOOP = 5
};

/* For each instruction, how many loops start there less how many have just
   ended.  A loop runs from a label to the last jump back to it.  */
static int *
depth_changes (const struct insn_facts *insns, size_t count)
{
  int *change = allocate (count + 1, sizeof *change);
  bool *is_header = allocate (count, sizeof *is_header);
  for (size_t i = count; i-- > 0;)
    {
      size_t target = insns[i].target;
      bool jumps = insns[i].control == CONTROL_BRANCH
                   || insns[i].control == CONTROL_JUMP;
      if (jumps && target <= i && !is_header[target])
        {
          is_header[target] = true;
          change[target]++;
          change[i + 1]--;
        }
    }
  free (is_header);
  return change;
}

static float
taken_frequency (const struct insn_facts *insns, size_t count, size_t branch)
{
  float frequency = insns[branch].frequency;
  size_t target = insns[branch].target;
  if (target <= branch)
    return frequency - frequency / TRIPS_PER_LOOP;
  if (target < count && insns[target].frequency < frequency)
    return insns[target].frequency;
  return frequency / 2;
}

void
estimate_frequencies (struct insn_facts *insns, size_t count)
{
  int *change = depth_changes (insns, count);
  int depth = 0;
  for (size_t i = 0; i < count; i++)
    {
      depth += change[i];
      insns[i].frequency = 1;
      for (int loop = 0; loop < depth && loop < DEEPEST_LOOP; loop++)
        insns[i].frequency *= TRIPS_PER_LOOP;
    }
  free (change);

  for (size_t i = 0; i < count; i++)
    if (insns[i].control == CONTROL_BRANCH)
      insns[i].taken_frequency = taken_frequency (insns, count, i);
}
