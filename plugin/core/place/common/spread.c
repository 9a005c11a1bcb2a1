/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Solves for what is unsafe and what is needed at each point, and tries the
   removal of one fence with a log to undo it.  */

#include "core/place/common/spread.h"

#include <stdlib.h>

#include "core/place/common/cost.h"
#include "support/memory.h"

/* A removal that is undone has spent steps for nothing.  Once those add up to
   this many per point, a removal that spreads far is given up, which costs a
   fence and keeps the time linear.  */
enum
{
  WASTED_STEPS_PER_POINT = 64,
  STEPS_WHEN_FRUGAL = 256
};

void
free_solver (struct solver *solver)
{
  free (solver->pending);
  free (solver->undos);
}

static inline void
push (struct solver *solver, point_index index)
{
  if (solver->pending_count == solver->pending_capacity)
    solver->pending
        = reserve (solver->pending, &solver->pending_capacity,
                   solver->pending_count + 1, sizeof (point_index));
  solver->pending[solver->pending_count++] = index;
}

static inline point_index
pop (struct solver *solver)
{
  return solver->pending[--solver->pending_count];
}

/* Add CELLS to *SET.  Return whether it grew.  */
static inline bool
grow (struct solver *solver, cell_set *set, cell_set cells, bool log)
{
  if (!(cells & ~*set))
    return false;
  if (log)
    {
      if (solver->undo_count == solver->undo_capacity)
        solver->undos = reserve (solver->undos, &solver->undo_capacity,
                                 solver->undo_count + 1, sizeof (struct undo));
      solver->undos[solver->undo_count++] = (struct undo){ set, *set };
    }
  *set |= cells;
  return true;
}

/* Pass on what is unsafe after the point at INDEX.  Queue the successors that
   change, except those from UNVISITED on.  */
static inline void
step_forward (struct solver *solver, point_index index, point_index unvisited,
              bool log)
{
  struct point *points = solver->graph->points;
  const struct point *point = &points[index];
  cell_set unsafe = unsafe_after (point, point->is_fenced ? 0 : point->unsafe);
  for (int i = 0; i < 2 && point->successors[i] != NO_POINT; i++)
    {
      point_index next = point->successors[i];
      if (grow (solver, &points[next].unsafe, unsafe, log)
          && !points[next].is_fenced && next < unvisited)
        push (solver, next);
    }
}

/* Pass back what the point at INDEX needs.  Queue the predecessors that
   change, from VISITED on.  Return the cost of the masks that this adds.  */
static inline float
step_backward (struct solver *solver, point_index index, point_index visited,
               bool log)
{
  const struct point_graph *graph = solver->graph;
  const struct point *point = &graph->points[index];
  float added_cost = 0;
  for (point_index i = 0; i < point->predecessor_count; i++)
    {
      point_index at = graph->predecessors[point->first_predecessor + i];
      struct point *before = &graph->points[at];
      bool counts_masks = log && before->maskable;
      float old_cost = counts_masks ? point_cost (before) : 0;
      if (!grow (solver, &before->needed,
                 needed_before (before, point->needed), log))
        continue;
      if (counts_masks)
        added_cost += point_cost (before) - old_cost;
      if (!before->is_fenced && at >= visited)
        push (solver, at);
    }
  return added_cost;
}

void
compute_unsafe (struct solver *solver)
{
  const struct point_graph *graph = solver->graph;
  for (point_index i = 0; i < graph->count; i++)
    graph->points[i].unsafe = graph->points[i].arriving;
  for (point_index i = 0; i < graph->count; i++)
    {
      step_forward (solver, i, i + 1, false);
      while (solver->pending_count)
        step_forward (solver, pop (solver), i + 1, false);
    }
}

void
compute_needed (struct solver *solver)
{
  const struct point_graph *graph = solver->graph;
  for (point_index i = 0; i < graph->count; i++)
    graph->points[i].needed = graph->points[i].sensitive;
  for (point_index i = graph->count; i-- > 0;)
    {
      if (!graph->points[i].is_fenced)
        step_backward (solver, i, i, false);
      while (solver->pending_count)
        step_backward (solver, pop (solver), i, false);
    }
}

float
point_cost (const struct point *point)
{
  if (point->is_fenced)
    return point->fence_cost + point->stub_cost;
  if (!masks_at (point))
    return 0;
  return point->mask_cost * (float)count_cells (masks_at (point))
         + point->stub_cost;
}

static bool
has_spread_too_far (const struct solver *solver)
{
  return solver->undo_count > STEPS_WHEN_FRUGAL
         && solver->wasted_steps
                > (size_t)WASTED_STEPS_PER_POINT * solver->graph->count;
}

/* Around a loop, what passes INDEX can come back to it in another register, so
   its own sets do not settle whether the code stays sound.  */
static bool
spread_unsafe (struct solver *solver, point_index index)
{
  for (push (solver, index); solver->pending_count;)
    {
      point_index at = pop (solver);
      const struct point *point = &solver->graph->points[at];
      if ((point->unsafe & point->needed) || has_spread_too_far (solver))
        return false;
      step_forward (solver, at, NO_POINT, true);
    }
  return true;
}

static bool
spread_needed (struct solver *solver, point_index index, float *budget)
{
  for (push (solver, index); solver->pending_count;)
    {
      *budget -= step_backward (solver, pop (solver), 0, true);
      if (*budget <= 0 || has_spread_too_far (solver))
        return false;
    }
  return true;
}

bool
try_removing_fence (struct solver *solver, point_index index, float *budget)
{
  struct point *point = &solver->graph->points[index];
  point->is_fenced = false;
  solver->undo_count = 0;
  float remaining = *budget - point_cost (point);
  if (spread_unsafe (solver, index)
      && spread_needed (solver, index, &remaining))
    {
      *budget = remaining;
      return true;
    }

  point->is_fenced = true;
  solver->pending_count = 0;
  solver->wasted_steps += solver->undo_count;
  for (size_t i = solver->undo_count; i-- > 0;)
    *solver->undos[i].set = solver->undos[i].old_value;
  return false;
}
