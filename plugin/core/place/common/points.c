/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Builds the graph of points from the facts of the code and the row of its
   level.  This is where the rules of doc/guarantees.md become data.  */

#include "core/place/common/points.h"

#include <stdlib.h>

#include "core/place/common/constants.h"
#include "core/place/common/cost.h"
#include "core/place/common/foreign_stack.h"
#include "core/place/common/frame_pointer.h"
#include "core/place/common/poison_points.h"
#include "core/place/common/prices.h"
#include "core/place/common/stubs.h"
#include "support/memory.h"

struct builder
{
  const struct placer *placer;
  const struct level_rules *rules;
  bool *frameless;
  bool *has_foreign_stack;
  cell_set *constants;
  point_index *point_of; /* For each instruction.  */
  struct point *points;
};

static bool
has_next_edge (const struct placer *placer, size_t index)
{
  const struct insn_facts *insn = &placer->code->insns[index];
  return index + 1 < placer->code->count && falls_through (insn)
         && (insn->control == CONTROL_BRANCH
             || is_jumped_to (&placer->in_edges[index + 1]));
}

static bool
has_taken_edge (const struct insn_facts *insn)
{
  return insn->control == CONTROL_BRANCH && has_local_target (insn);
}

static point_index
number_points (struct builder *builder)
{
  const struct placer *placer = builder->placer;
  point_index count = 0;
  for (size_t i = 0; i < placer->code->count; i++)
    {
      builder->point_of[i] = count;
      count += 1 + has_next_edge (placer, i)
               + has_taken_edge (&placer->code->insns[i]);
    }
  return count;
}

static void
start_point (struct point *point, enum point_kind kind, size_t insn,
             float frequency)
{
  point->kind = kind;
  point->insn = (point_index)insn;
  point->successors[0] = point->successors[1] = NO_POINT;
  point->frequency = frequency;
}

/* What the rules make of the instruction itself.  */
static void
set_effect (const struct builder *builder, struct point *point,
            const struct insn_facts *insn)
{
  point->sensitive = insn->sensitive;
  point->inputs = insn->inputs;
  point->written = insn->written;
  point->cleared = insn->written & ~insn->kept;
  point->generated
      = insn->traits & builder->rules->sources ? insn->written : 0;

  /* Masks copy %rsp, and code beyond any transfer takes it to be safe.  */
  if (insn->control != CONTROL_NEXT)
    point->sensitive |= CELL_BIT (CELL_RSP);

  /* The targets of an indirect jump are not known here.  Unless they distrust
     everything themselves, nothing unsafe may reach them.  */
  if (is_indirect_jump (insn) && !builder->rules->after_edge
      && !needs_only_safe_target (builder->placer->policy, insn))
    point->sensitive = ALL_CELLS;
  if (insn->control != CONTROL_BRANCH && (insn->traits & INSN_LEAVES_UNSEEN))
    point->sensitive = ALL_CELLS;

  /* Nothing here says which registers a callee reads.  */
  if (builder->placer->policy->has_safe_arguments
      && insn->control != CONTROL_NEXT && insn->control != CONTROL_RETURN
      && insn->control != CONTROL_STOP && !has_local_target (insn))
    point->sensitive |= ~FLAG_CELLS;

  if (insn->control == CONTROL_CALL || (insn->traits & INSN_BARRIER))
    {
      point->cleared = ALL_CELLS;
      point->inputs = 0;
    }
  /* A call may be run past, and a kernel may patch a direct one into a no-op.
     Either way the fence in the callee's return does not run.  */
  const struct policy *policy = builder->placer->policy;
  if (insn->control == CONTROL_CALL
      && (stops_straight_lines (policy)
          || (policy->is_kernel && !(insn->traits & INSN_INDIRECT))))
    point->cleared = 0;
  cell_set after_call = policy->cfi && !(insn->traits & INSN_RETURNS_BARE)
                            ? builder->rules->after_call
                            : ALL_BUT_RSP;
  if (insn->control == CONTROL_CALL && after_call)
    point->generated = after_call;
}

static void
add_insn_point (const struct builder *builder, size_t index)
{
  const struct placer *placer = builder->placer;
  const struct insn_facts *insn = &placer->code->insns[index];
  struct point *point = &builder->points[builder->point_of[index]];
  start_point (point, POINT_INSN, index, insn->frequency);
  set_effect (builder, point, insn);

  point->arriving = unsafe_from_outside (insn);
  if (placer->in_edges[index].is_unreached)
    point->arriving = ALL_BUT_RSP;
  if (insn->traits & INSN_TABLE_TARGET)
    point->arriving |= builder->rules->after_edge;

  point->is_last_resort = insn->traits & INSN_LAST_RESORT;
  point->is_fenced = placer->placements[index].before != FENCE_NONE;
  point->is_candidate = !point->is_fenced && !(insn->traits & INSN_PINNED);
  if (placer->hands_over)
    apply_poison_to_insn (placer, point);
}

/* Apply rules 8 and 9 to the edge at POINT, which leaves a branch.  */
static void
set_misprediction (const struct builder *builder, struct point *point,
                   bool holds_code)
{
  const struct insn_facts *branch = &builder->placer->code->insns[point->insn];
  if (branch->control != CONTROL_BRANCH)
    return;
  if (builder->has_foreign_stack[point->insn] && builder->rules->after_edge
      && !(builder->rules->guards & GUARD_POISON))
    {
      point->arriving = ALL_CELLS;
      return;
    }
  cell_set exposed
      = builder->rules->after_edge & ~builder->constants[point->insn];
  if (!builder->frameless[point->insn])
    exposed &= ~CELL_BIT (CELL_RBP);
  if (holds_code && (builder->rules->guards & GUARD_MASK)
      && builder->placer->policy->mask && branch->condition != CONDITION_OTHER
      && !(branch->traits & INSN_NO_MASK))
    point->maskable = exposed & GENERAL_CELLS;
  point->arriving = exposed & ~point->maskable;
}

static void
add_edge_point (const struct builder *builder, point_index at,
                enum point_kind kind, size_t index)
{
  const struct placer *placer = builder->placer;
  const struct insn_facts *insn = &placer->code->insns[index];
  bool is_taken = kind == POINT_TAKEN_EDGE;
  size_t target = is_taken ? insn->target : index + 1;
  float frequency = is_taken ? insn->taken_frequency : next_frequency (insn);
  bool holds_code = is_taken
                        ? !(insn->traits & INSN_NO_STUB)
                        : !(placer->code->insns[target].traits & INSN_PINNED)
                              && !(insn->traits & INSN_NO_TAIL);

  struct point *point = &builder->points[at];
  start_point (point, kind, index, frequency);
  set_misprediction (builder, point, holds_code);
  point->successors[0] = builder->point_of[target];
  point->is_candidate = holds_code && !has_one_way_in (placer, target)
                        && (builder->rules->guards & GUARD_EDGE_FENCE);
  point->is_last_resort
      = !is_taken && (placer->code->insns[target].traits & INSN_LAST_RESORT);
  if (placer->hands_over)
    apply_poison_to_edge (placer, point);
}

static void
add_points (const struct builder *builder, size_t index)
{
  const struct placer *placer = builder->placer;
  const struct insn_facts *insn = &placer->code->insns[index];
  point_index at = builder->point_of[index];
  point_index *successor = builder->points[at].successors;
  add_insn_point (builder, index);

  if (has_next_edge (placer, index))
    add_edge_point (builder, *successor++ = ++at, POINT_NEXT_EDGE, index);
  else if (falls_through (insn) && index + 1 < placer->code->count)
    *successor++ = builder->point_of[index + 1];

  if (has_taken_edge (insn))
    add_edge_point (builder, *successor = at + 1, POINT_TAKEN_EDGE, index);
  else if (has_local_target (insn))
    *successor = builder->point_of[insn->target];
}

static point_index
count_tracked_targets (const struct code *code)
{
  point_index count = 0;
  for (size_t i = 0; code->poison && i < code->count; i++)
    count += code->poison[i].is_tracked_target;
  return count;
}

/* What is safe at every indirect jump stays so at the targets that keep the
   poison.  Tail calls count, since the machine code need not tell them from a
   computed goto.  A chain of points from FIRST on leads from those jumps to
   each such target.  They pass for edges of the last instruction, which has
   none.  */
static void
add_dispatch (const struct builder *builder, point_index first,
              point_index end)
{
  const struct code *code = builder->placer->code;
  point_index at = first;
  for (size_t i = 0; first < end && i < code->count; i++)
    {
      if (is_indirect_jump (&code->insns[i]))
        builder->points[builder->point_of[i]].successors[0] = first;
      if (!code->poison[i].is_tracked_target)
        continue;
      struct point *point = &builder->points[at++];
      start_point (point, POINT_TAKEN_EDGE, code->count - 1, 0);
      point->successors[0] = builder->point_of[i];
      point->successors[1] = at < end ? at : NO_POINT;
    }
}

static void
link_predecessors (struct point_graph *graph)
{
  struct point *points = graph->points;
  for (point_index i = 0; i < graph->count; i++)
    for (int j = 0; j < 2 && points[i].successors[j] != NO_POINT; j++)
      points[points[i].successors[j]].predecessor_count++;

  point_index total = 0;
  for (point_index i = 0; i < graph->count; i++)
    points[i].first_predecessor = total += points[i].predecessor_count;

  graph->predecessors = allocate (total, sizeof (point_index));
  for (point_index i = 0; i < graph->count; i++)
    for (int j = 0; j < 2 && points[i].successors[j] != NO_POINT; j++)
      graph->predecessors[--points[points[i].successors[j]].first_predecessor]
          = i;
}

struct point_graph
build_point_graph (const struct placer *placer)
{
  struct builder builder = {
    .placer = placer,
    .rules = placer->rules,
    .frameless = find_frameless (placer),
    .has_foreign_stack = find_foreign_stack (placer),
    .point_of = allocate (placer->code->count, sizeof (point_index)),
  };
  builder.constants = find_constants (placer, builder.frameless);
  point_index first_dispatch = number_points (&builder);
  struct point_graph graph
      = { .count = first_dispatch + count_tracked_targets (placer->code) };
  graph.points = builder.points
      = allocate (graph.count, sizeof (struct point));
  for (size_t i = 0; i < placer->code->count; i++)
    add_points (&builder, i);
  add_dispatch (&builder, first_dispatch, graph.count);
  link_predecessors (&graph);
  set_prices (placer, &graph);
  free (builder.frameless);
  free (builder.has_foreign_stack);
  free (builder.constants);
  free (builder.point_of);
  return graph;
}

void
free_point_graph (struct point_graph *graph)
{
  free (graph->points);
  free (graph->predecessors);
}
