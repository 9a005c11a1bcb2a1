/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Some instructions load a value and transmit it in one step.  Where the
   provider can write one as several steps, this places the fences between.  */

#include "core/place/fences/fences.h"

void
place_for_fused (const struct placer *placer)
{
  /* The unsound variants of `full' keep these fences too.  */
  const struct level_rules *rules = rules_of (placer->policy->mode.base);
  bool distrusts_loads = rules->sources & INSN_LOADS;
  for (size_t i = 0; i < placer->code->count; i++)
    {
      const struct insn_facts *insn = &placer->code->insns[i];
      struct placement *placement = &placer->placements[i];
      if (!(insn->traits & INSN_SPLITS))
        continue;
      if (insn->control != CONTROL_NEXT)
        {
          if (distrusts_loads || placer->policy->cfi)
            placement->inside = FENCE_INDIRECT;
        }
      else if (distrusts_loads)
        placement->inside = FENCE_LOAD;
      if ((insn->traits & INSN_REPEATS) && rules->after_edge)
        placement->each_round = FENCE_EDGE;
    }
}
