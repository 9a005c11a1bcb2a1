/* SPDX-License-Identifier: GPL-3.0-or-later */
/* `full' is SESES: a fence before each memory access, and before each branch
   that ends a basic block.  Its published variants each leave some out.  */

#include "core/place/fences/fences.h"

struct block
{
  size_t first;
  size_t end;
  unsigned loads;
  unsigned stores;
};

static bool
ends_block (const struct insn_facts *insn)
{
  return insn->control != CONTROL_NEXT && insn->control != CONTROL_CALL;
}

static struct block
block_at (const struct placer *placer, size_t first)
{
  struct block block = { .first = first, .end = first };
  const struct insn_facts *insn;
  do
    {
      insn = &placer->code->insns[block.end++];
      block.loads += (insn->traits & INSN_LOADS) != 0;
      block.stores += (insn->traits & INSN_STORES) != 0;
    }
  while (block.end < placer->code->count && !ends_block (insn)
         && !is_jumped_to (&placer->in_edges[block.end]));
  return block;
}

static bool
omits_block (unsigned omissions, const struct block *block)
{
  return ((omissions & OMIT_NO_LOADS) && block->loads == 0)
         || ((omissions & OMIT_ONE_LOAD) && block->loads == 1
             && block->stores == 0);
}

static bool
wants_branch_fence (const struct policy *policy, const struct insn_facts *insn)
{
  if (policy->mode.omissions & OMIT_BRANCH)
    return false;
  switch (insn->control)
    {
    case CONTROL_BRANCH:
      return true;
    case CONTROL_JUMP:
      return (insn->traits & INSN_INDIRECT)
             || !(policy->mode.omissions & OMIT_CONSTANT_BRANCH);
    case CONTROL_RETURN:
      /* The return sequence has a fence of its own.  */
      return !policy->cfi;
    default:
      return false;
    }
}

static enum fence_reason
wanted_fence (const struct policy *policy, const struct insn_facts *insn)
{
  if (insn->traits & (INSN_PHANTOM | INSN_BARRIER))
    return FENCE_NONE;
  if (wants_branch_fence (policy, insn))
    return FENCE_BRANCH;
  bool is_omitted = (policy->mode.omissions & OMIT_DATA_INVARIANT)
                    && (insn->traits & INSN_DATA_INVARIANT);
  /* Rule 10 excuses only a direct call for pushing its return address.  */
  bool accesses
      = (insn->traits & (INSN_LOADS | INSN_STORES))
        || (insn->control == CONTROL_CALL && (insn->traits & INSN_INDIRECT));
  return accesses && !is_omitted ? FENCE_ACCESS : FENCE_NONE;
}

/* The mode also fences jumps and bare returns, which the level does not ask
   for.  */
static bool
is_bound_by_rule_10 (const struct placer *placer,
                     const struct insn_facts *insn)
{
  return placer->rules->fences_accesses
         && ((insn->traits & (INSN_LOADS | INSN_STORES | INSN_INDIRECT))
             || insn->control == CONTROL_BRANCH);
}

static void
fence_block (const struct placer *placer, const struct block *block)
{
  for (size_t i = block->first; i < block->end; i++)
    {
      const struct insn_facts *insn = &placer->code->insns[i];
      enum fence_reason reason = wanted_fence (placer->policy, insn);
      bool is_fenced = placer->in_edges[i].after_barrier;
      if (reason == FENCE_NONE)
        continue;
      if (insn->traits & INSN_PINNED)
        {
          placer->placements[i].is_unmet
              |= !is_fenced && is_bound_by_rule_10 (placer, insn);
          continue;
        }
      if (!is_fenced)
        placer->placements[i].before = reason;
      if (placer->policy->mode.omissions & OMIT_ALL_BUT_FIRST)
        return;
    }
}

void
place_for_full (const struct placer *placer)
{
  for (size_t first = 0; first < placer->code->count;)
    {
      struct block block = block_at (placer, first);
      if (!omits_block (placer->policy->mode.omissions, &block))
        fence_block (placer, &block);
      first = block.end;
    }
}
