/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The cheapest cut is hard to find, since each value has paths of its own.
   This search gets close in linear time.

   It starts with a fence at every point and removes all it can, the costliest
   first.  What remains is pushed out of loops and onto cold edges, and among
   points of equal cost it stands as late as possible, which in straight code
   is the best there is.  Then it slides the fences up and down their blocks:
   one that has moved often covers for another, or for some masks.  */

#include "core/place/fences/cut.h"

#include <math.h>
#include <stdlib.h>

#include "support/memory.h"

enum
{
  COST_CLASSES = 512,
  LOWEST_EXPONENT = -4
};

/* How finely costs are told apart, in classes per doubling.  The fine search
   finds every colder place; the coarse one does not split one fence into
   several for a small gain.  */
static const float finenesses[] = { 4, 0.5f };

struct search
{
  struct solver *solver;
  struct point_graph *graph;
  point_index *order; /* The candidates, costliest first.  */
  point_index candidates;
  bool *best; /* The cheapest fences so far.  */
  double best_cost;
};

static unsigned
cost_class (const struct point *point, float fineness)
{
  if (point->is_last_resort)
    return 0;
  int exponent;
  float fraction = frexpf (point->fence_cost + point->stub_cost, &exponent);
  float doublings = (float)(exponent - LOWEST_EXPONENT) + 2 * fraction;
  float rank = doublings * fineness;
  if (rank < 0)
    return COST_CLASSES - 1;
  return rank < COST_CLASSES ? COST_CLASSES - 1 - (unsigned)rank : 0;
}

/* A counting sort, which keeps points of one class in layout order.  */
static void
order_candidates (struct search *search, float fineness)
{
  const struct point_graph *graph = search->graph;
  point_index starts[COST_CLASSES + 1] = { 0 };
  uint16_t *classes = allocate (graph->count, sizeof *classes);
  for (point_index i = 0; i < graph->count; i++)
    if (graph->points[i].is_candidate)
      {
        classes[i] = (uint16_t)cost_class (&graph->points[i], fineness);
        starts[classes[i] + 1]++;
      }
  for (unsigned rank = 0; rank < COST_CLASSES; rank++)
    starts[rank + 1] += starts[rank];
  search->candidates = starts[COST_CLASSES];
  for (point_index i = 0; i < graph->count; i++)
    if (graph->points[i].is_candidate)
      search->order[starts[classes[i]]++] = i;
  free (classes);
}

/* Whether the point at INDEX is only ever reached from the one before it,
   which leads nowhere else.  */
static bool
continues_block (const struct point_graph *graph, point_index index)
{
  if (index == 0 || index >= graph->count)
    return false;
  const struct point *point = &graph->points[index];
  return point->predecessor_count == 1 && !point->arriving && !point->maskable
         && point[-1].successors[0] == index
         && point[-1].successors[1] == NO_POINT;
}

static void
remove_spare_fences (struct search *search)
{
  struct point *points = search->graph->points;
  compute_unsafe (search->solver);
  compute_needed (search->solver);

  point_index last_removed = NO_POINT;
  float budget = 0;
  for (point_index i = 0; i < search->candidates; i++)
    {
      point_index index = search->order[i];
      if (!points[index].is_fenced)
        continue;
      /* Removals that only push a fence down its block save it once, so they
         share its worth.  */
      if (index != last_removed + 1 || !continues_block (search->graph, index))
        budget = point_cost (&points[index]);
      if (try_removing_fence (search->solver, index, &budget))
        last_removed = index;
    }
}

static bool
takes_moved_fence (const struct point *point)
{
  return point->is_candidate && !point->is_last_resort;
}

/* Move each fence up to just after the last source that it covers.  */
static void
slide_up (struct point_graph *graph)
{
  for (point_index i = graph->count; i-- > 1;)
    {
      struct point *point = &graph->points[i];
      struct point *above = point - 1;
      if (!point->is_fenced || !point->is_candidate
          || !takes_moved_fence (above) || !continues_block (graph, i)
          || (above->generated & point->needed))
        continue;
      point->is_fenced = false;
      above->is_fenced = true;
      above->needed |= needed_before (above, point->needed);
    }
}

/* An edge that masks with the poison may need its fence for that.  */
static bool
may_leave_fence_to_join (const struct point *point)
{
  return point->kind != POINT_INSN && !point->sensitive;
}

/* Put one fence where paths join, if that is cheaper than what their edges
   have.  */
static void
merge_at_joins (struct point_graph *graph)
{
  for (point_index i = 0; i < graph->count; i++)
    {
      struct point *join = &graph->points[i];
      const point_index *first = graph->predecessors + join->first_predecessor;
      const point_index *end = first + join->predecessor_count;
      if (join->predecessor_count < 2 || join->is_fenced
          || !takes_moved_fence (join))
        continue;
      float saved = 0;
      for (const point_index *at = first; at < end; at++)
        if (may_leave_fence_to_join (&graph->points[*at]))
          saved += point_cost (&graph->points[*at]);
      if (saved > join->fence_cost)
        {
          join->is_fenced = true;
          for (const point_index *at = first; at < end; at++)
            if (may_leave_fence_to_join (&graph->points[*at]))
              graph->points[*at].is_fenced = false;
        }
    }
}

/* Move each fence down to just before the first use that it covers.  */
static void
slide_down (struct point_graph *graph)
{
  for (point_index i = 0; i + 1 < graph->count; i++)
    {
      struct point *point = &graph->points[i];
      struct point *below = point + 1;
      if (!point->is_fenced || !point->is_candidate
          || !takes_moved_fence (below) || !continues_block (graph, i + 1)
          || (point->unsafe & point->sensitive))
        continue;
      point->is_fenced = false;
      below->is_fenced = true;
      below->unsafe |= unsafe_after (point, point->unsafe);
    }
  merge_at_joins (graph);
}

static void
keep_if_best (struct search *search)
{
  const struct point_graph *graph = search->graph;
  double cost = 0;
  for (point_index i = 0; i < graph->count; i++)
    cost += point_cost (&graph->points[i]);
  if (search->best_cost >= 0 && cost >= search->best_cost)
    return;
  search->best_cost = cost;
  for (point_index i = 0; i < graph->count; i++)
    search->best[i] = graph->points[i].is_fenced;
}

static void
start_from_all_fences (struct search *search, float fineness)
{
  order_candidates (search, fineness);
  for (point_index i = 0; i < search->candidates; i++)
    search->graph->points[search->order[i]].is_fenced = true;
  remove_spare_fences (search);
  keep_if_best (search);
}

static void
improve (struct search *search, void (*slide) (struct point_graph *))
{
  slide (search->graph);
  remove_spare_fences (search);
  keep_if_best (search);
}

static bool
has_edges (const struct point_graph *graph)
{
  for (point_index i = 0; i < graph->count; i++)
    if (graph->points[i].kind != POINT_INSN)
      return true;
  return false;
}

void
find_cheap_cut (struct solver *solver, bool latest)
{
  struct point_graph *graph = solver->graph;
  struct search search = {
    .solver = solver,
    .graph = graph,
    .order = allocate (graph->count, sizeof (point_index)),
    .best = allocate (graph->count, sizeof (bool)),
    .best_cost = -1,
  };
  if (latest || !has_edges (graph))
    start_from_all_fences (&search, 0);
  else
    {
      for (size_t i = 0; i < sizeof finenesses / sizeof *finenesses; i++)
        {
          start_from_all_fences (&search, finenesses[i]);
          improve (&search, slide_up);
          improve (&search, slide_down);
          improve (&search, slide_up);
        }
      for (point_index i = 0; i < graph->count; i++)
        graph->points[i].is_fenced = search.best[i];
      compute_needed (solver);
    }
  free (search.order);
  free (search.best);
}
