/* SPDX-License-Identifier: GPL-3.0-or-later */
/* `cfi': a return becomes shl; lfence; ret.  An indirect call or jump gets an
   lfence directly before it, unless a safe target is enough.  */

#include "core/place/fences/fences.h"

/* The traits of the instruction ahead of the one at *INDEX, which is moved
   there.  None if control can also come another way.  */
static unsigned
step_back (const struct placer *placer, size_t *index)
{
  const struct insn_facts *insns = placer->code->insns;
  if (*index == 0 || is_jumped_to (&placer->in_edges[*index])
      || (insns[*index].traits & INSN_RUN_INTO))
    return 0;
  return insns[--*index].traits;
}

/* Whether the author has written the sequence of the return at INDEX.  */
static bool
has_return_sequence (const struct placer *placer, size_t index)
{
  if (!(step_back (placer, &index) & INSN_LFENCE))
    return false;
  unsigned traits = step_back (placer, &index);
  if (!(traits & INSN_INVERTS_RETURN))
    return traits & INSN_TOUCHES_RETURN;
  unsigned inversions = 1;
  while (step_back (placer, &index) & INSN_INVERTS_RETURN)
    inversions++;
  return inversions == 2;
}

static bool
is_bare (const struct placer *placer, size_t index)
{
  const struct insn_facts *insn = &placer->code->insns[index];
  if (insn->control == CONTROL_RETURN)
    return !has_return_sequence (placer, index);
  return (insn->traits & INSN_INDIRECT)
         && !placer->in_edges[index].after_lfence
         && !needs_only_safe_target (placer->policy, insn);
}

void
place_for_cfi (const struct placer *placer)
{
  for (size_t i = 0; i < placer->code->count; i++)
    {
      const struct insn_facts *insn = &placer->code->insns[i];
      struct placement *placement = &placer->placements[i];
      if ((insn->traits & INSN_PHANTOM) || !is_bare (placer, i))
        continue;
      if (insn->traits & INSN_PINNED)
        placement->is_unmet = true;
      else if (insn->control != CONTROL_RETURN)
        placement->before = FENCE_INDIRECT;
      else if (!placer->code->leaves_returns)
        placement->inside = FENCE_RETURN;
    }
}
