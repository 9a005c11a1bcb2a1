/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A mask cleans one value, so the cheapest masks are a minimum cut of the
   paths that values take from sources to sensitive operands.  A node is a
   value at some place, and an arc that can be cut is a way to clean it:

     or     %r11, %rax      a mask, wherever the flags are dead;
     mov    (%rdi), %ecx    a comparison's load, unfolded to be masked;
     or     %r11, %rdi      a masked address, which makes a load no source;
     cmovb  %r10, %rcx      a fork, which lets a branch test the poison in
                            place of its own flags.

   Of equal cuts the earliest is taken.  A mask waits for every branch before
   it, so an early one holds up the least.  */

#include "core/place/poison/masks.h"

#include <stdlib.h>

#include "core/place/common/cost.h"
#include "core/place/common/spread.h"
#include "core/place/poison/min_cut.h"
#include "support/memory.h"

/* One flag stands for all four.  */
#define FOLLOWED_CELLS                                                        \
  (~(FLAG_CELLS | POISON_CELL | CELL_BIT (POISON_REGISTER))                   \
   | CELL_BIT (CELL_ZERO))

enum remedy
{
  REMEDY_MASK,
  REMEDY_UNFOLD,
  REMEDY_ADDRESS,
  REMEDY_FORK,
  REMEDY_FENCE
};

/* In masks.  */
struct price
{
  float time, size;
};

/* What counts most is how much lies between one update of the poison and the
   next.  A mask puts itself and a comparison there, and one on an address the
   load too.  A fork has more instructions, but its flags do not wait.  */
static const struct price prices[] = {
  [REMEDY_MASK] = { 1, 1 },    [REMEDY_UNFOLD] = { 2, 2 },
  [REMEDY_ADDRESS] = { 3, 1 }, [REMEDY_FORK] = { 0.7f, 4 },
  [REMEDY_FENCE] = { 40, 40 },
};

/* A mask anywhere but right after the source waits for more branches.  */
static const struct price price_of_lateness = { 2, 1 };

/* The bytes of a mask, in runs of it.  */
static const float runs_for_size = 0.02f;

struct offer
{
  arc_index arc;
  point_index point;
  uint8_t remedy;
  uint8_t cell;
};

/* What a cell holds, as the builder goes down a run of points.  */
struct value
{
  node_index node;

  /* Of the last mask that was offered, if nothing has read the value since.
     A later mask is only worth an arc if it is cheaper.  */
  int64_t offered_cost;
};

struct builder
{
  const struct placer *placer;
  const struct point_graph *graph;
  struct network network;
  node_index *first_nodes; /* Of each point that starts a run.  */
  struct value values[64];
  struct offer *offers;
  size_t offer_count;
  size_t offer_capacity;
};

static enum cell
lowest (cell_set cells)
{
  return (enum cell)__builtin_ctzll (cells);
}

/* The cells that lie on some path from a source to a use.  */
static cell_set
at_stake (const struct point *point)
{
  return point->unsafe & point->needed & FOLLOWED_CELLS;
}

static cell_set
needed_after (const struct point_graph *graph, const struct point *point)
{
  cell_set needed = 0;
  for (int i = 0; i < 2 && point->successors[i] != NO_POINT; i++)
    needed |= graph->points[point->successors[i]].needed;
  return needed & FOLLOWED_CELLS;
}

static bool
starts_run (const struct point_graph *graph, point_index index)
{
  const struct point *point = &graph->points[index];
  return point->predecessor_count != 1 || point->arriving
         || graph->predecessors[point->first_predecessor] + 1 != index;
}

static int64_t
cost_at (const struct builder *builder, const struct point *point,
         struct price price)
{
  float cost
      = builder->placer->code->prefers_size
            ? price.size + price.time * runs_for_size
            : price.time * point->frequency + price.size * runs_for_size;
  return (int64_t)(cost * 4096);
}

static void
offer (struct builder *builder, node_index from, node_index to, int64_t cost,
       struct offer what)
{
  what.arc = add_arc (&builder->network, from, to, cost);
  builder->offers = reserve (builder->offers, &builder->offer_capacity,
                             builder->offer_count + 1, sizeof what);
  builder->offers[builder->offer_count++] = what;
}

static bool
has_poison_at_hand (const struct placer *placer, size_t index)
{
  const struct poison_facts *facts = &placer->code->poison[index];
  return !facts->is_busy && !facts->is_cold
         && !(placer->code->insns[index].traits & INSN_PINNED);
}

static bool
takes_masks (const struct builder *builder, const struct point *point)
{
  const struct placer *placer = builder->placer;
  size_t ahead_of = point->kind == POINT_INSN
                        ? point->insn
                        : builder->graph->points[point->successors[0]].insn;

  /* A mask may turn out to need a fence ahead of it.  */
  if (!point->is_candidate || placer->code->poison[point->insn].is_cold)
    return false;
  return has_poison_at_hand (placer, ahead_of)
         && !placer->code->poison[ahead_of].has_live_flags
         && !(placer->code->insns[ahead_of].traits & INSN_ENDS_SECTION);
}

static void
start_run (struct builder *builder, point_index index)
{
  const struct point *point = &builder->graph->points[index];
  node_index node = builder->first_nodes[index];
  for (cell_set rest = at_stake (point); rest; rest &= rest - 1, node++)
    {
      builder->values[lowest (rest)] = (struct value){ node, UNCUTTABLE };
      if (point->arriving & CELL_BIT (lowest (rest)))
        add_arc (&builder->network, SOURCE_NODE, node, UNCUTTABLE);
    }
}

static void
offer_masks (struct builder *builder, point_index index)
{
  const struct point *point = &builder->graph->points[index];
  cell_set fresh = starts_run (builder->graph, index) ? point->arriving
                                                      : point[-1].generated;

  /* A masked %rsp would hold up every later use of the stack.  */
  const cell_set maskable = GENERAL_CELLS & ALL_BUT_RSP;
  for (cell_set rest = at_stake (point) & maskable; rest; rest &= rest - 1)
    {
      enum cell cell = lowest (rest);
      struct value *value = &builder->values[cell];
      int64_t cost = cost_at (builder, point,
                              fresh & CELL_BIT (cell) ? prices[REMEDY_MASK]
                                                      : price_of_lateness);
      if (cost >= value->offered_cost)
        continue;
      node_index masked = add_nodes (&builder->network, 1);
      offer (builder, value->node, masked, cost,
             (struct offer){ 0, index, REMEDY_MASK, (uint8_t)cell });
      *value = (struct value){ masked, cost };
    }
}

static node_index
read_value (struct builder *builder, enum cell cell)
{
  builder->values[cell].offered_cost = UNCUTTABLE;
  return builder->values[cell].node;
}

static bool
may_fork (const struct placer *placer, size_t index)
{
  const struct insn_facts *branch = &placer->code->insns[index];
  return placer->code->poison[index].can_fork
         && has_poison_at_hand (placer, index) && has_local_target (branch)
         && !(branch->traits & (INSN_NO_MASK | INSN_NO_STUB))
         && !(branch[1].traits & INSN_PINNED);
}

static void
add_uses (struct builder *builder, point_index index)
{
  const struct point *point = &builder->graph->points[index];
  for (cell_set rest = at_stake (point) & point->sensitive; rest;
       rest &= rest - 1)
    {
      enum remedy remedy = lowest (rest) == CELL_ZERO
                                   && may_fork (builder->placer, point->insn)
                               ? REMEDY_FORK
                               : REMEDY_FENCE;
      offer (builder, read_value (builder, lowest (rest)), SINK_NODE,
             cost_at (builder, point, prices[remedy]),
             (struct offer){ 0, index, (uint8_t)remedy, 0 });
    }
}

/* The node of what the instruction at INDEX brings in.  */
static node_index
add_source (struct builder *builder, point_index index)
{
  const struct point *point = &builder->graph->points[index];
  const struct poison_facts *facts
      = &builder->placer->code->poison[point->insn];
  bool may_unfold = facts->can_unfold && takes_masks (builder, point);
  bool may_mask = facts->address && takes_masks (builder, point);
  if (!may_unfold && !may_mask)
    return SOURCE_NODE;

  enum remedy remedy
      = may_mask && (!may_unfold || builder->placer->code->prefers_size)
            ? REMEDY_ADDRESS
            : REMEDY_UNFOLD;
  struct price price = prices[remedy];
  if (remedy == REMEDY_ADDRESS)
    {
      price.size = (float)count_cells (facts->address);
      price.time += price.size - 1;
    }
  node_index node = add_nodes (&builder->network, 1);
  offer (builder, SOURCE_NODE, node, cost_at (builder, point, price),
         (struct offer){ 0, index, (uint8_t)remedy, 0 });
  return node;
}

static void
add_results (struct builder *builder, point_index index)
{
  const struct point *point = &builder->graph->points[index];
  struct network *network = &builder->network;
  cell_set results = (point->written | point->generated)
                     & unsafe_after (point, point->unsafe)
                     & needed_after (builder->graph, point);
  if (!results)
    return;

  node_index computed = add_nodes (network, 1);
  if (point->generated)
    add_arc (network, add_source (builder, index), computed, UNCUTTABLE);
  for (cell_set rest = at_stake (point) & point->inputs; rest;
       rest &= rest - 1)
    add_arc (network, read_value (builder, lowest (rest)), computed,
             UNCUTTABLE);
  for (; results; results &= results - 1)
    {
      enum cell cell = lowest (results);
      node_index node = computed;
      if (at_stake (point) & ~point->cleared & CELL_BIT (cell))
        {
          node = add_nodes (network, 1);
          add_arc (network, computed, node, UNCUTTABLE);
          add_arc (network, builder->values[cell].node, node, UNCUTTABLE);
        }
      builder->values[cell] = (struct value){ node, UNCUTTABLE };
    }
}

/* Lead the values on to each successor that starts a run of its own.  */
static void
link_runs (struct builder *builder, point_index index)
{
  const struct point *point = &builder->graph->points[index];
  cell_set unsafe = unsafe_after (point, point->unsafe);
  for (int i = 0; i < 2 && point->successors[i] != NO_POINT; i++)
    {
      point_index next = point->successors[i];
      if (!starts_run (builder->graph, next))
        continue;
      node_index node = builder->first_nodes[next];
      for (cell_set rest = at_stake (&builder->graph->points[next]); rest;
           rest &= rest - 1, node++)
        if (unsafe & CELL_BIT (lowest (rest)))
          add_arc (&builder->network, read_value (builder, lowest (rest)),
                   node, UNCUTTABLE);
    }
}

static void
build_network (struct builder *builder)
{
  const struct point_graph *graph = builder->graph;
  for (point_index i = 0; i < graph->count; i++)
    if (starts_run (graph, i))
      builder->first_nodes[i] = add_nodes (
          &builder->network, count_cells (at_stake (&graph->points[i])));
  for (point_index i = 0; i < graph->count; i++)
    {
      if (starts_run (graph, i))
        start_run (builder, i);
      if (takes_masks (builder, &graph->points[i]))
        offer_masks (builder, i);
      add_uses (builder, i);
      add_results (builder, i);
      link_runs (builder, i);
    }
}

static void
accept (const struct builder *builder, const struct offer *taken)
{
  const struct placer *placer = builder->placer;
  const struct point *point = &builder->graph->points[taken->point];
  struct poison_placement *poison = &placer->placements[point->insn].poison;
  if (taken->remedy == REMEDY_MASK)
    *poison_masks_at (placer, point) |= CELL_BIT (taken->cell);
  if (taken->remedy == REMEDY_ADDRESS)
    poison->address_masks |= placer->code->poison[point->insn].address;
  poison->unfolds |= taken->remedy == REMEDY_UNFOLD;
  poison->forks |= taken->remedy == REMEDY_FORK;
}

/* Where a run of points stands, with the masks that it has so far.  */
struct run
{
  cell_set unsafe;
  cell_set masked;      /* Since the last edge, and unchanged.  */
  size_t masked_at[32]; /* The instruction whose mask that was.  */
};

static void
pass_instruction (const struct builder *builder, struct run *run,
                  const struct point *point)
{
  const struct placer *placer = builder->placer;
  const struct poison_facts *facts = &placer->code->poison[point->insn];
  struct poison_placement *poison = &placer->placements[point->insn].poison;
  poison->masks |= poison->address_masks & ~run->masked;
  poison->address_masks = 0;
  for (cell_set rest = poison->masks; rest; rest &= rest - 1)
    run->masked_at[lowest (rest)] = point->insn;
  run->masked |= poison->masks;
  run->unsafe &= ~poison->masks;

  struct point effect = *point;
  if (facts->address && !(facts->address & ~run->masked)
      && (point->generated & needed_after (builder->graph, point)))
    {
      for (cell_set rest = facts->address; rest; rest &= rest - 1)
        placer->placements[run->masked_at[lowest (rest)]].poison.address_masks
            |= CELL_BIT (lowest (rest));
      poison->has_masked_address = true;
      poison->unfolds = false;
      effect.generated = 0;
    }
  run->unsafe = unsafe_after (&effect, run->unsafe);
  run->masked &= placer->code->insns[point->insn].control == CONTROL_NEXT
                     ? ~facts->changed
                     : 0;
}

/* Find the loads whose address has been masked, on purpose or for its own
   sake.  What they load needs no mask.  */
static void
find_masked_addresses (const struct builder *builder)
{
  struct run run = { 0 };
  for (point_index i = 0; i < builder->graph->count; i++)
    {
      const struct point *point = &builder->graph->points[i];
      if (starts_run (builder->graph, i))
        {
          run.unsafe = point->unsafe;
          run.masked = 0;
        }
      cell_set *masks = poison_masks_at (builder->placer, point);
      *masks &= run.unsafe;
      if (point->kind == POINT_INSN)
        pass_instruction (builder, &run, point);
      else
        run.unsafe &= ~*masks;
    }
}

void
choose_poison_masks (const struct placer *placer)
{
  struct point_graph graph = build_point_graph (placer);
  struct solver solver = { .graph = &graph };
  compute_unsafe (&solver);
  compute_needed (&solver);

  struct builder builder
      = { .placer = placer,
          .graph = &graph,
          .network = new_network (),
          .first_nodes = allocate (graph.count, sizeof (node_index)) };
  build_network (&builder);
  cut_network (&builder.network);
  for (size_t i = 0; i < builder.offer_count; i++)
    if (is_arc_cut (&builder.network, builder.offers[i].arc))
      accept (&builder, &builder.offers[i]);
  find_masked_addresses (&builder);

  free (builder.offers);
  free (builder.first_nodes);
  free_network (&builder.network);
  free_solver (&solver);
  free_point_graph (&graph);
}
