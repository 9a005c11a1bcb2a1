/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Keeps `unsafe' and `needed' up to date in a graph of points.

   Taking a fence away can only add to those sets, and each has 64 members.  So
   removing any number of fences one by one takes linear time in all.  */

#ifndef SESES_CORE_PLACE_COMMON_SPREAD_H
#define SESES_CORE_PLACE_COMMON_SPREAD_H

#include "core/place/common/points.h"

struct undo
{
  cell_set *set;
  cell_set old_value;
};

/* To make a new solver, set `graph' and leave the rest zero.  */
struct solver
{
  struct point_graph *graph;
  point_index *pending;
  size_t pending_count;
  size_t pending_capacity;
  struct undo *undos;
  size_t undo_count;
  size_t undo_capacity;
  size_t wasted_steps; /* In removals that were undone.  */
};

void free_solver (struct solver *solver);

/* Compute the sets afresh, for the fences as they are.  */
void compute_unsafe (struct solver *solver);
void compute_needed (struct solver *solver);

/* Remove the fence at INDEX, if the code stays sound and the masks that take
   its place cost less than *BUDGET.  Then take their cost from *BUDGET.  */
bool try_removing_fence (struct solver *solver, point_index index,
                         float *budget);

/* The cost of the fence or masks at POINT.  */
float point_cost (const struct point *point);

#endif
