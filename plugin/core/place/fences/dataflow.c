/* SPDX-License-Identifier: GPL-3.0-or-later */
/* `lvi' and `flow': fence or mask only where an unsafe value would reach a
   sensitive operand.  Under `full' this finds the little that is left, such as
   the inputs of a division.  */

#include "core/place/fences/fences.h"

#include "core/place/fences/bare_returns.h"
#include "core/place/fences/cut.h"

static enum fence_reason *
fence_slot (const struct placer *placer, const struct point *point)
{
  struct placement *placement = &placer->placements[point->insn];
  return point->kind == POINT_INSN        ? &placement->before
         : point->kind == POINT_NEXT_EDGE ? &placement->next.fence
                                          : &placement->taken.fence;
}

/* Fix the masks, so that from here on the graph says what is really unsafe. */
static void
settle_masks (const struct placer *placer, struct point_graph *graph)
{
  for (point_index i = 0; i < graph->count; i++)
    {
      struct point *point = &graph->points[i];
      if (point->kind == POINT_INSN)
        continue;
      guard_at (placer, point)->masks = masks_at (point);
      point->arriving |= point->maskable & ~masks_at (point);
    }
}

/* The cells that make a gap where they are unsafe and no fence fits.  For the
   other levels rule P6 matters only once they are linked with a check, which
   is for seses-check to see.  */
static cell_set
promised_cells (const struct placer *placer)
{
  return placer->rules->guards & GUARD_POISON ? ALL_CELLS : ~POISON_CELL;
}

/* Tell each instruction what it may count on and what it must leave safe.  */
static void
record_surroundings (const struct placer *placer,
                     const struct point_graph *graph)
{
  for (point_index i = 0; i < graph->count; i++)
    {
      const struct point *point = &graph->points[i];
      struct placement *placement = &placer->placements[point->insn];
      if (point->kind != POINT_INSN)
        continue;
      placement->unsafe = point->is_fenced ? 0 : point->unsafe;
      placement->needed = point->is_fenced ? 0 : point->needed;
      placement->is_unmet
          |= (placement->unsafe & point->sensitive & promised_cells (placer))
             != 0;
      for (int j = 0; j < 2 && point->successors[j] != NO_POINT; j++)
        if (!graph->points[point->successors[j]].is_fenced)
          placement->relied_on |= graph->points[point->successors[j]].needed;
    }
}

/* Give REASON to the fences that stop something unsafe in the graph as it is,
   in place of any reason that they have.  */
static void
give_reason (const struct placer *placer, struct solver *solver,
             enum fence_reason reason)
{
  compute_unsafe (solver);
  for (point_index i = 0; i < solver->graph->count; i++)
    {
      const struct point *point = &solver->graph->points[i];
      if (point->is_candidate && point->is_fenced
          && (point->unsafe & point->needed))
        *fence_slot (placer, point) = reason;
    }
}

/* Take the causes out of the graph one kind at a time, so that each fence is
   left with the most basic cause that calls for it.  */
static void
explain_fences (const struct placer *placer, struct solver *solver)
{
  const struct insn_facts *insns = placer->code->insns;
  struct point *first = solver->graph->points;
  struct point *end = first + solver->graph->count;
  bool has_edge_rule = placer->rules->after_edge || placer->hands_over;
  bool has_fence = false;
  for (struct point *point = first; point < end; point++)
    {
      if (point->is_candidate && point->is_fenced)
        {
          *fence_slot (placer, point)
              = has_edge_rule ? FENCE_EDGE : FENCE_LOAD;
          has_fence = true;
        }
      point->arriving = point->kind == POINT_INSN
                            ? unsafe_from_outside (&insns[point->insn])
                            : 0;
    }
  if (!has_fence)
    return;

  give_reason (placer, solver, FENCE_ENTRY);
  for (struct point *point = first; point < end; point++)
    point->arriving = 0;
  give_reason (placer, solver, FENCE_CALL);
  for (struct point *point = first; point < end; point++)
    if (insns[point->insn].control == CONTROL_CALL)
      point->generated = 0;
  give_reason (placer, solver, FENCE_LOAD);
}

/* The target of such a branch is no point of the graph.  */
static void
fence_unseen_edges (const struct placer *placer)
{
  for (size_t i = 0; i < placer->code->count; i++)
    {
      const struct insn_facts *insn = &placer->code->insns[i];
      cell_set needed = insn->traits & INSN_LEAVES_UNSEEN ? ALL_CELLS : 0;
      if (placer->hands_over && insn->target == NO_TARGET
          && insn->handover == HANDOVER_NONE)
        needed |= POISON_CELL;
      if (insn->control != CONTROL_BRANCH || !needed)
        continue;
      if (insn->traits & INSN_NO_STUB)
        placer->placements[i].is_unmet
            |= (needed & promised_cells (placer)) != 0;
      else
        placer->placements[i].taken.fence = FENCE_EDGE;
    }
}

/* Masks often leave nothing to fence, and the search is then saved.  */
static bool
is_sound_already (struct solver *solver)
{
  compute_unsafe (solver);
  for (point_index i = 0; i < solver->graph->count; i++)
    if (solver->graph->points[i].unsafe & solver->graph->points[i].sensitive)
      return false;
  compute_needed (solver);
  return true;
}

void
place_for_dataflow (const struct placer *placer)
{
  struct point_graph graph = build_point_graph (placer);
  struct solver solver = { .graph = &graph };
  if (!placer->code->poison || !is_sound_already (&solver))
    find_cheap_cut (&solver, placer->rules->fences_accesses
                                 || placer->code->prefers_compile_time);
  settle_masks (placer, &graph);
  compute_unsafe (&solver);
  record_surroundings (placer, &graph);
  explain_fences (placer, &solver);
  fence_unseen_edges (placer);
  if (!placer->policy->cfi && (placer->rules->guards & GUARD_MASK))
    fence_bare_returns (placer, &solver);
  free_solver (&solver);
  free_point_graph (&graph);
}
