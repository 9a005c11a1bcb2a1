/* SPDX-License-Identifier: GPL-3.0-or-later */
/* An SSE instruction that overwrites %xmm0 keeps the upper half of %ymm0.  A
   register is one register, so the write counts as a partial one wherever that
   half may still be read.  */

#include "rules/stages.h"

#include <stdlib.h>

/* The registers whose upper halves may be read, ahead of an instruction with
   LATER ones behind it.  */
static Halves
live_before (const Insn *insn, Halves later)
{
  const Effects *effects = effects_of (insn);
  return is_barrier (insn)
             ? 0
             : effects->upper_inputs | (later & ~effects->upper_replaced);
}

/* For each node, the upper halves that may be read after it.  */
static Halves *
find_live_halves (const Program *program)
{
  Halves *live = allocate_zeroed (program->nodes.count, sizeof *live);
  VECTOR (NodeId) pending = { 0 };
  FOR_EACH_NODE (id, program)
    if (effects_of (&node (program, id)->insn)->upper_inputs)
      PUSH (pending, id);
  while (pending.count)
    {
      NodeId id = POP (pending);
      Halves needed = live_before (&node (program, id)->insn, live[id]);
      FOR_EACH_EDGE_IN (edge, program, id)
        if (needed & ~live[edge->from])
          {
            live[edge->from] |= needed;
            PUSH (pending, edge->from);
          }
    }
  free (pending.items);
  return live;
}

void
keep_upper_halves (Program *program)
{
  Halves *live = find_live_halves (program);
  FOR_EACH_NODE (id, program)
    {
      Effects effects = *effects_of (&node (program, id)->insn);
      Halves kept = live[id] & ~effects.upper_replaced;
      effects.replaced &= ~((RegSet)kept << REGNO_VECTOR);
      if (kept)
        set_effects (program, id, effects);
    }
  free (live);
}
