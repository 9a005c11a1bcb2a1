/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The graph of all places where a fence could go.

   There is a point for each instruction, and one for each edge that code can
   be put on.  Control passes three things in a point, in this order:

     1. `arriving' becomes unsafe, as on an entry or the edge of a branch;
     2. the fence, if the point has one;
     3. the instruction, which an edge does not have.

   The edge of a branch lets its `maskable' registers through as if they were
   masked.  Those that later code turns out to need are the ones that get
   masks.
*/

#ifndef SESES_CORE_PLACE_COMMON_POINTS_H
#define SESES_CORE_PLACE_COMMON_POINTS_H

#include "core/place/common/placer.h"

typedef uint32_t point_index;

#define NO_POINT UINT32_MAX

enum point_kind
{
  POINT_INSN,
  POINT_NEXT_EDGE,
  POINT_TAKEN_EDGE
};

struct point
{
  cell_set arriving;
  cell_set maskable;

  /* The instruction, as in struct insn_facts.  */
  cell_set sensitive;
  cell_set inputs;
  cell_set written;
  cell_set cleared; /* The cells whose old value is overwritten whole.  */
  /* The cells that are unsafe afterwards, whatever the inputs are.  */
  cell_set generated;

  /* `unsafe' is what may be unsafe ahead of the point's fence, and `needed' is
     what must be safe behind it.  The code is sound if the two sets overlap
     only at points that have a fence.  */
  cell_set unsafe;
  cell_set needed;

  float frequency;
  float fence_cost;
  float mask_cost; /* Of each mask.  */
  float stub_cost; /* Of having any code here.  */

  point_index successors[2];
  point_index first_predecessor; /* In the graph's `predecessors'.  */
  point_index predecessor_count;
  point_index insn;

  uint8_t kind;
  bool is_candidate; /* The search may put a fence here, or take it away.  */
  /* The search tries to remove this fence before any other, and never moves
     one here.  */
  bool is_last_resort;
  bool is_fenced;
};

struct point_graph
{
  struct point *points;
  point_index count;
  point_index *predecessors;
};

struct point_graph build_point_graph (const struct placer *placer);
void free_point_graph (struct point_graph *graph);

/* The guard of POINT, which is an edge.  */
static inline struct edge_guard *
guard_at (const struct placer *placer, const struct point *point)
{
  struct placement *placement = &placer->placements[point->insn];
  return point->kind == POINT_NEXT_EDGE ? &placement->next : &placement->taken;
}

static inline cell_set *
poison_masks_at (const struct placer *placer, const struct point *point)
{
  return point->kind == POINT_INSN
             ? &placer->placements[point->insn].poison.masks
             : &guard_at (placer, point)->poison_masks;
}

/* What is unsafe after the instruction of POINT, if UNSAFE was before it.  */
static inline cell_set
unsafe_after (const struct point *point, cell_set unsafe)
{
  return (unsafe & ~point->cleared) | point->generated
         | (unsafe & point->inputs ? point->written : 0);
}

/* What must be safe before the instruction of POINT, if NEEDED must be after
   it.  */
static inline cell_set
needed_before (const struct point *point, cell_set needed)
{
  return (needed & ~point->cleared) | point->sensitive
         | (needed & point->written ? point->inputs : 0);
}

static inline cell_set
masks_at (const struct point *point)
{
  return point->is_fenced ? 0 : point->needed & point->maskable;
}

#endif
