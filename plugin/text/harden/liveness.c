/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A backward dataflow analysis over the items of a text, jump tables included.
   No calling convention is assumed.  */

#include "text/harden/liveness.h"

#include <stdlib.h>

#include "support/memory.h"

struct edge
{
  size_t from;
  size_t next; /* Into the same item, counted from 1.  */
};

struct solver
{
  const struct listing *listing;
  cell_set unknown_reads;
  cell_set *live_after;
  size_t *first_edge;
  struct edge *edges;
  size_t edge_count, edge_capacity;
};

static void
add_edge (struct solver *solver, size_t from, size_t to)
{
  solver->edges = reserve (solver->edges, &solver->edge_capacity,
                           solver->edge_count + 1, sizeof *solver->edges);
  solver->edges[solver->edge_count++]
      = (struct edge){ from, solver->first_edge[to] };
  solver->first_edge[to] = solver->edge_count;
}

/* What follows a call is live only by way of the callee.  */
static void
add_edges (struct solver *solver, size_t index)
{
  const struct listing *listing = solver->listing;
  const struct item *item = &listing->items[index];
  const struct insn_facts *facts = &item->instruction.facts;
  bool is_last = index + 1 == part_of (listing, item)->end_item;
  bool is_known = facts->control == CONTROL_NEXT ? !is_last
                                                 : item->flow.target_count > 0;
  for (size_t i = 0; i < item->flow.target_count; i++)
    add_edge (solver, index, listing->targets[item->flow.first_target + i]);
  if (item->target_label != NO_INDEX && !part_of (listing, item)->has_blocks)
    {
      add_edge (solver, index, listing->statements[item->target_label].item);
      is_known = true;
    }
  if (!is_last && falls_through (facts) && facts->control != CONTROL_CALL)
    add_edge (solver, index, index + 1);
  if (!is_known)
    solver->live_after[index] = solver->unknown_reads;
}

static cell_set
live_before (const struct solver *solver, size_t index)
{
  const struct item *item = &solver->listing->items[index];
  const struct instruction *instruction = &item->instruction;
  const struct insn_facts *facts = &instruction->facts;
  cell_set live = solver->live_after[index];
  if (item->kind == ITEM_PLACE && item->end == item->first)
    return live;

  /* The handler of a fault at a site goes on who knows where.  */
  bool is_understood
      = item->kind == ITEM_INSTRUCTION && !item->labels.is_named_exactly
        && !(facts->traits & INSN_OPAQUE)
        && (names_all_reads (instruction) || facts->control != CONTROL_NEXT
            || slice_starts_any (instruction->body, "nop endbr lfence"));
  if (!is_understood)
    return (live & ~facts->written) | solver->unknown_reads;
  return (live & ~facts->written) | facts->inputs | facts->sensitive
         | (facts->kept & (live | solver->unknown_reads));
}

cell_set *
find_live_registers (const struct listing *listing, cell_set unknown_reads)
{
  size_t count = listing->item_count, pending_count = 0;
  struct solver solver = { .listing = listing,
                           .unknown_reads = unknown_reads,
                           .live_after = allocate (count, sizeof (cell_set)),
                           .first_edge = allocate (count, sizeof (size_t)) };
  size_t *pending = allocate (count, sizeof *pending);
  bool *is_pending = allocate (count, sizeof *is_pending);
  for (size_t i = 0; i < count; i++)
    {
      add_edges (&solver, i);
      pending[pending_count++] = i;
      is_pending[i] = true;
    }
  while (pending_count)
    {
      size_t item = pending[--pending_count];
      cell_set live = live_before (&solver, item) & GENERAL_CELLS;
      is_pending[item] = false;
      for (size_t i = solver.first_edge[item]; i; i = solver.edges[i - 1].next)
        {
          size_t from = solver.edges[i - 1].from;
          if ((live & ~solver.live_after[from]) && !is_pending[from])
            {
              pending[pending_count++] = from;
              is_pending[from] = true;
            }
          solver.live_after[from] |= live;
        }
    }
  free (pending);
  free (is_pending);
  free (solver.first_edge);
  free (solver.edges);
  return solver.live_after;
}
