/* SPDX-License-Identifier: GPL-3.0-or-later */
/* `slh' and `slh-strong', in code that has a register for the poison.

   It starts with the poison kept current wherever it can be, and chooses the
   masks.  The ordinary search then fences what is still unsafe: points.c tells
   it what each mask does, and that each needs a current poison.  Last, all
   that has turned out to serve nothing is taken away again.

   On the path that really runs, the register is 0 wherever anything reads it
   (rule P8).  That is a matter apart from being current, which a fence
   restores.  So each way in from other code has a check, or sets it to 0.  */

#include "core/place/poison/poison.h"

#include "core/place/common/poison_points.h"
#include "core/place/common/spread.h"
#include "core/place/common/stubs.h"
#include "core/place/fences/fences.h"
#include "core/place/poison/masks.h"

static bool
is_pinned (const struct code *code, size_t index)
{
  return index < code->count && (code->insns[index].traits & INSN_PINNED);
}

static bool
may_update (const struct code *code, size_t branch, size_t target)
{
  return code->insns[branch].condition != CONDITION_OTHER
         && !(code->insns[branch].traits & INSN_NO_MASK)
         && !code->poison[branch].is_cold && !code->poison[target].is_cold;
}

static void
track_branch (const struct placer *placer, size_t index)
{
  const struct code *code = placer->code;
  const struct insn_facts *branch = &code->insns[index];
  struct placement *placement = &placer->placements[index];
  placement->next.updates = index + 1 < code->count
                            && !is_pinned (code, index + 1)
                            && may_update (code, index, index + 1);
  placement->taken.updates = has_local_target (branch)
                             && !(branch->traits & INSN_NO_STUB)
                             && may_update (code, index, branch->target);
}

/* A check cannot tell a jump from the other ways to its place, which would
   each cost a fence.  One that is pinned checks behind itself.  */
static enum landing
choose_landing (const struct placer *placer, size_t index)
{
  if (!placer->code->poison[index].is_tracked_target
      || is_pinned (placer->code, index))
    return LANDING_NONE;
  return placer->in_edges[index].jumps || is_fallen_into (placer, index)
                 || unsafe_from_outside (&placer->code->insns[index])
             ? LANDING_STUB
             : LANDING_IN_PLACE;
}

static bool
arrives_unchecked (const struct placer *placer, size_t index)
{
  const struct insn_facts *insn = &placer->code->insns[index];
  return unsafe_from_outside (insn) || placer->in_edges[index].is_unreached
         || ((insn->traits & INSN_TABLE_TARGET)
             && placer->placements[index].poison.landing == LANDING_NONE);
}

static void
track_everywhere (const struct placer *placer)
{
  const struct code *code = placer->code;
  bool is_lost = false; /* At a pinned instruction, and not yet restored.  */
  for (size_t i = 0; i < code->count; i++)
    {
      const struct poison_facts *facts = &code->poison[i];
      struct poison_placement *poison = &placer->placements[i].poison;
      if (code->insns[i].control == CONTROL_BRANCH)
        track_branch (placer, i);
      poison->handover = code->insns[i].handover;
      poison->landing = choose_landing (placer, i);

      is_lost |= arrives_unchecked (placer, i);
      if (is_lost && !is_pinned (code, i))
        {
          poison->zeroes_before = poison->sets_ones_before = true;
          is_lost = false;
        }
      is_lost |= facts->clobbers;
      if (!is_lost || is_pinned (code, i + 1))
        continue;
      is_lost = false;
      if (!falls_through (&code->insns[i]))
        continue;
      poison->check = facts->check;
      poison->zeroes_after = facts->check == CHECK_NONE;
      poison->sets_ones_after = true;
    }
}

/* A fork keeps the poison current on both edges.  Once its flags are safe, two
   updates do that for less.  */
static void
settle_fork (struct placement *placement, cell_set unsafe)
{
  if (!placement->poison.forks)
    return;
  placement->poison.forks = (unsafe & FLAG_CELLS) != 0;
  placement->next.updates = placement->taken.updates
      = !placement->poison.forks;
}

/* Drop the masks of what fences or other masks have made safe.  Where the
   poison is not current, hand over all ones and leave the fence to the
   receiver.  */
static void
drop_idle_masks (const struct placer *placer, struct solver *solver)
{
  compute_unsafe (solver);
  for (point_index i = 0; i < solver->graph->count; i++)
    {
      const struct point *point = &solver->graph->points[i];
      struct placement *placement = &placer->placements[point->insn];
      struct poison_placement *poison = &placement->poison;
      cell_set unsafe = point->is_fenced ? 0 : point->unsafe;
      cell_set *masks = poison_masks_at (placer, point);
      if (point->kind != POINT_INSN)
        {
          *masks &= unsafe;
          continue;
        }
      *masks &= unsafe | poison->address_masks;
      placement->unsafe &= ~*masks;
      settle_fork (placement, unsafe);
      if (poison->handover > HANDOVER_ONES && (unsafe & POISON_CELL))
        poison->handover = HANDOVER_ONES;
    }
}

/* Any one cell serves to say that a register will be read.  */
#define WILL_BE_READ CELL_BIT (CELL_RAX)

/* Make `needed' say where a register is live, which IS_READ at some points and
   is set wherever the poison is restored.  */
static void
find_live (const struct placer *placer, struct solver *solver,
           bool (*is_read) (const struct placer *, const struct point *))
{
  for (point_index i = 0; i < solver->graph->count; i++)
    {
      struct point *point = &solver->graph->points[i];
      const struct poison_placement *poison
          = &placer->placements[point->insn].poison;
      bool is_insn = point->kind == POINT_INSN;
      point->sensitive = is_read (placer, point) ? WILL_BE_READ : 0;
      point->written = 0;
      point->cleared = is_insn && poison->sets_ones_after ? WILL_BE_READ : 0;
      point->is_fenced = is_insn && poison->sets_ones_before;
    }
  compute_needed (solver);
}

static bool
is_live_after (const struct point_graph *graph, const struct point *point)
{
  return point->successors[0] != NO_POINT
         && graph->points[point->successors[0]].needed;
}

static bool
reads_poison (const struct placer *placer, const struct point *point)
{
  const struct poison_placement *poison
      = &placer->placements[point->insn].poison;
  return *poison_masks_at (placer, point)
         || (point->kind == POINT_INSN
             && (poison->unfolds || poison->forks
                 || poison->handover > HANDOVER_ONES
                 || counts_on_poison (placer, point->insn)));
}

static void
drop_idle_tracking (const struct placer *placer, struct solver *solver)
{
  find_live (placer, solver, reads_poison);
  for (point_index i = 0; i < solver->graph->count; i++)
    {
      const struct point *point = &solver->graph->points[i];
      struct poison_placement *poison
          = &placer->placements[point->insn].poison;
      if (point->kind != POINT_INSN)
        guard_at (placer, point)->updates &= point->needed != 0;
      else
        {
          poison->zeroes_before &= point->needed != 0;
          if (is_live_after (solver->graph, point))
            continue;
          poison->zeroes_after = false;
          poison->check = CHECK_NONE;
        }
    }
}

static bool
reads_ones (const struct placer *placer, const struct point *point)
{
  if (!placer->code->has_ones_register)
    return false;
  const struct poison_placement *poison
      = &placer->placements[point->insn].poison;
  if (point->kind == POINT_INSN)
    return poison->landing != LANDING_NONE || poison->forks;
  return guard_at (placer, point)->updates
         || (point->kind == POINT_NEXT_EDGE
             && placer->placements[point->insn].slides_on);
}

static void
drop_idle_ones (const struct placer *placer, struct solver *solver)
{
  find_live (placer, solver, reads_ones);
  for (point_index i = 0; i < solver->graph->count; i++)
    {
      const struct point *point = &solver->graph->points[i];
      struct poison_placement *poison
          = &placer->placements[point->insn].poison;
      if (point->kind != POINT_INSN)
        continue;
      poison->sets_ones_before &= point->needed != 0;
      poison->sets_ones_after &= is_live_after (solver->graph, point);
    }
}

/* The masks directly behind a check need not wait for the poison, since its
   flags say as much.  One that can take the place of a test stays.  */
static void
mask_within_check (const struct placer *placer, size_t index)
{
  struct placement *placement = &placer->placements[index];
  struct placement *next = placement + 1;
  cell_set *masks = &placement->next.poison_masks, tested = 0;
  if (placement->next.fence != FENCE_NONE)
    return;
  if (has_one_way_in (placer, index + 1) && next->before == FENCE_NONE
      && !next->poison.zeroes_before && !*masks)
    {
      masks = &next->poison.masks;
      if (placer->code->poison[index + 1].is_test)
        tested = placer->code->insns[index + 1].inputs;
    }
  placement->poison.check_masks = *masks & ~tested;
  *masks &= tested;
}

void
place_for_poison (const struct placer *placer)
{
  track_everywhere (placer);
  choose_poison_masks (placer);
  place_for_dataflow (placer);

  struct point_graph graph = build_point_graph (placer);
  struct solver solver = { .graph = &graph };
  drop_idle_masks (placer, &solver);
  drop_idle_tracking (placer, &solver);
  plan_stubs (placer);
  drop_idle_ones (placer, &solver);
  for (size_t i = 0; i + 1 < placer->code->count; i++)
    if ((placer->placements[i].poison.check == CHECK_TAG
         || placer->placements[i].poison.check == CHECK_KERNEL)
        && placer->code->has_ones_register)
      mask_within_check (placer, i);
  free_solver (&solver);
  free_point_graph (&graph);
}
