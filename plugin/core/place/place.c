/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The entry to placement: finds how each instruction is reached, and runs the
   steps that the policy asks for.  */

#include "core/place/place.h"

#include <stdlib.h>

#include "core/place/common/stubs.h"
#include "core/place/fences/fences.h"
#include "core/place/poison/poison.h"
#include "support/memory.h"

/* Set IS_REACHED for all that the instruction at START leads to.  PENDING has
   room for every instruction.  */
static void
reach_from (const struct code *code, size_t start, bool *is_reached,
            size_t *pending)
{
  size_t count = 0;
  for (pending[count++] = start; count;)
    for (size_t i = pending[--count]; i < code->count && !is_reached[i]; i++)
      {
        is_reached[i] = true;
        if (has_local_target (&code->insns[i]))
          pending[count++] = code->insns[i].target;
        if (!falls_through (&code->insns[i]))
          break;
      }
}

/* Code with no edge into it comes first, since it may lead to the rest.  What
   is left are loops that nothing enters.  */
static void
find_unreached (const struct code *code, struct in_edges *in_edges)
{
  bool *is_reached = allocate (code->count, sizeof *is_reached);
  size_t *pending = allocate (code->count + 1, sizeof *pending);
  for (size_t i = 0; i < code->count; i++)
    {
      in_edges[i].is_unreached = i > 0 && !is_jumped_to (&in_edges[i])
                                 && !falls_through (&code->insns[i - 1]);
      if (i == 0 || in_edges[i].from_outside || in_edges[i].is_unreached)
        reach_from (code, i, is_reached, pending);
    }
  for (size_t i = 0; i < code->count; i++)
    if (!is_reached[i])
      {
        in_edges[i].is_unreached = true;
        reach_from (code, i, is_reached, pending);
      }
  free (is_reached);
  free (pending);
}

static struct in_edges *
find_in_edges (const struct code *code)
{
  struct in_edges *in_edges = allocate (code->count, sizeof *in_edges);
  for (size_t i = 0; i < code->count; i++)
    if (has_local_target (&code->insns[i]))
      in_edges[code->insns[i].target].jumps++;

  unsigned previous_traits = 0;
  for (size_t i = 0; i < code->count; i++)
    {
      const struct insn_facts *insn = &code->insns[i];
      in_edges[i].from_outside
          = insn->entry_unsafe || (insn->traits & INSN_TABLE_TARGET);
      if (is_jumped_to (&in_edges[i]) || (insn->traits & INSN_RUN_INTO))
        previous_traits = 0;
      in_edges[i].after_lfence = (previous_traits & INSN_LFENCE)
                                 && insn->handover <= HANDOVER_NEEDLESS;
      in_edges[i].after_barrier = previous_traits & INSN_BARRIER;
      if (!(insn->traits & INSN_PHANTOM) || insn->written
          || (insn->traits & INSN_BARRIER))
        previous_traits = insn->traits;
    }
  find_unreached (code, in_edges);
  return in_edges;
}

/* With no poison to make a tag of, all ones are what is left.  */
static void
hand_over_ones (const struct placer *placer)
{
  for (size_t i = 0; i < placer->code->count; i++)
    {
      enum handover best = placer->code->insns[i].handover;
      placer->placements[i].poison.handover
          = best > HANDOVER_ONES ? HANDOVER_ONES : best;
    }
}

static void
fence_on_demand (const struct placer *placer)
{
  for (size_t i = 0; i < placer->code->count; i++)
    {
      const struct insn_facts *insn = &placer->code->insns[i];
      if (!(insn->traits & INSN_WANTS_LFENCE)
          || placer->in_edges[i].after_lfence)
        continue;
      if (insn->traits & INSN_PINNED)
        placer->placements[i].is_unmet = true;
      else
        placer->placements[i].before
            = insn->traits & INSN_INDIRECT     ? FENCE_INDIRECT
              : placer->rules->fences_accesses ? FENCE_ACCESS
              : insn->traits & INSN_LOADS      ? FENCE_LOAD
                                               : FENCE_INDIRECT;
    }
}

/* No cell stands for MXCSR, since a load of it is rare, and is fenced at once.
   A kernel restores it at patch sites and fault sites, which may have no room.
   It does so for its users, and computes nothing with that value itself.  */
static void
fence_loads_of_mxcsr (const struct placer *placer)
{
  const struct code *code = placer->code;
  for (size_t i = 0; i < code->count; i++)
    {
      if (!(code->insns[i].traits & INSN_LOADS_MXCSR))
        continue;
      if ((code->insns[i].traits & INSN_NO_TAIL)
          || (i + 1 < code->count && (code->insns[i + 1].traits & INSN_PINNED)
              && !(code->insns[i + 1].traits & INSN_PHANTOM)))
        placer->placements[i].is_unmet = !placer->policy->is_kernel;
      else
        placer->placements[i].next.fence = FENCE_LOAD;
    }
}

static void
place_fences (const struct placer *placer)
{
  if (rules_of (placer->policy->mode.base)->fences_accesses)
    place_for_full (placer);
  if (placer->policy->cfi)
    place_for_cfi (placer);
  place_for_fused (placer);
  fence_on_demand (placer);
  if (placer->hands_over)
    hand_over_ones (placer);
  if (placer->rules->guards)
    place_for_dataflow (placer);
  plan_stubs (placer);
}

struct placement *
place (const struct code *code, const struct policy *policy)
{
  struct placement *placements = allocate (code->count, sizeof *placements);
  struct in_edges *in_edges = find_in_edges (code);
  enum level level = guaranteed_level (policy->mode);
  const struct placer placer
      = { code,
          policy,
          rules_of (level),
          in_edges,
          placements,
          hands_over (policy)
              && (code->may_meet_poison || is_poison_level (level)) };

  if (level != LEVEL_NONE)
    fence_loads_of_mxcsr (&placer);
  if (code->poison)
    place_for_poison (&placer);
  else
    place_fences (&placer);
  if (stops_straight_lines (policy))
    place_for_straight_lines (&placer);

  for (size_t i = 0; i < code->count; i++)
    placements[i].follows_lfence
        = placements[i].before != FENCE_NONE || in_edges[i].after_lfence;
  free (in_edges);
  return placements;
}
