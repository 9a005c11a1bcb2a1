/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A price is cycles times frequency, plus a charge for bytes.  That charge is
   what makes one fence cheaper than many masks in code that seldom runs.

   An estimate gives a loop a few rounds, and halves them at each branch.  So
   the cases of an interpreter seem to run once in a hundred calls, though
   little else runs at all.  Bytes therefore count for less in a loop.  */

#include "core/place/common/prices.h"

#include <stdlib.h>

#include "core/place/common/cost.h"
#include "core/place/common/stubs.h"
#include "support/memory.h"

/* Each call brings fences that no placement can save, so the more calls code
   makes, the less a saved fence shows, and the more its size matters.  */
static float
worth_of_a_byte (const struct code *code)
{
  if (code->prefers_size)
    return CYCLES_PER_BYTE_FOR_SIZE;
  float calls = 0;
  for (size_t i = 0; i < code->count; i++)
    if (code->insns[i].control == CONTROL_CALL)
      calls += code->insns[i].frequency;
  float dilution = 1 + DILUTION_PER_CALL * calls;
  return CYCLES_PER_BYTE * (dilution < MAX_DILUTION ? dilution : MAX_DILUTION);
}

static const point_index *
neighbors (const struct point_graph *graph, point_index index, bool is_forward,
           point_index *count)
{
  const struct point *point = &graph->points[index];
  point_index successors = (point->successors[0] != NO_POINT)
                           + (point->successors[1] != NO_POINT);
  *count = is_forward ? successors : point->predecessor_count;
  return is_forward ? point->successors
                    : graph->predecessors + point->first_predecessor;
}

/* The graph has no edges for a table, so each end of one counts as a loop.  */
static bool
ends_table_edge (const struct code *code, const struct point *point,
                 bool is_forward)
{
  const struct insn_facts *insn = &code->insns[point->insn];
  return is_forward
             ? insn->traits & INSN_TABLE_TARGET
             : insn->control == CONTROL_JUMP && (insn->traits & INSN_INDIRECT);
}

/* Set IS_OUTSIDE for the points that no loop leads to or, going backward, that
   lead to none.  */
static void
peel (const struct code *code, const struct point_graph *graph,
      bool is_forward, bool *is_outside)
{
  point_index *ways_in = allocate (graph->count, sizeof *ways_in);
  point_index *pending = allocate (graph->count, sizeof *pending);
  point_index pending_count = 0, count;
  for (point_index i = 0; i < graph->count; i++)
    {
      neighbors (graph, i, !is_forward, &ways_in[i]);
      ways_in[i] += ends_table_edge (code, &graph->points[i], is_forward);
      if (!ways_in[i])
        pending[pending_count++] = i;
    }
  while (pending_count)
    {
      point_index index = pending[--pending_count];
      const point_index *next = neighbors (graph, index, is_forward, &count);
      is_outside[index] = true;
      for (point_index i = 0; i < count; i++)
        if (!--ways_in[next[i]])
          pending[pending_count++] = next[i];
    }
  free (ways_in);
  free (pending);
}

void
set_prices (const struct placer *placer, struct point_graph *graph)
{
  const struct code *code = placer->code;
  float usual_worth = worth_of_a_byte (code);
  bool favors_loops = (placer->rules->guards & GUARD_MASK)
                      && !code->prefers_size && !code->prefers_compile_time;
  bool *is_outside = allocate (graph->count, sizeof *is_outside);
  if (favors_loops)
    {
      peel (code, graph, true, is_outside);
      peel (code, graph, false, is_outside);
    }
  for (point_index i = 0; i < graph->count; i++)
    {
      struct point *point = &graph->points[i];
      float worth = favors_loops && !is_outside[i] && point->frequency > 0
                        ? CYCLES_PER_BYTE_IN_LOOP
                        : usual_worth;
      point->fence_cost
          = point->frequency * FENCE_CYCLES + worth * FENCE_BYTES;
      point->mask_cost = point->frequency * MASK_CYCLES + worth * MASK_BYTES;
      if (point->kind == POINT_TAKEN_EDGE
          && has_local_target (&code->insns[point->insn]))
        point->stub_cost = stub_cost (placer, point->insn, worth);
    }
  free (is_outside);
}
