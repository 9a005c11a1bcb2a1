/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A worklist over the basic blocks that a function reaches, wherever they
   lie.  Only the first node of a block has a stored machine, and those are
   freed before the next function, so memory follows the largest function and
   not the file.  */

#include "values/solver.h"

#include "values/calls.h"
#include "values/packed.h"

#include <stdlib.h>
#include <string.h>

/* To keep the time linear, code that many functions share is analysed this
   many times, the last time with nothing known.  */
#define MAX_VISITS 8

/* A block is walked again whenever a new edge splits it.  */
#define LONGEST_BLOCK 64

/* With fewer values, starting a new set costs more than it saves.  */
#define VALUES_WORTH_FREEING 1024

typedef struct
{
  NodeId first;
  bool is_queued;
  PackedMachine *machine;
} Block;

typedef struct
{
  uint32_t round; /* BLOCK holds only in this round.  */
  uint32_t block; /* The one that the node was last seen in.  */
  uint8_t visits; /* The number of rounds that saw it.  */
} NodeNote;

/* A round is the analysis of one function.  */
typedef struct
{
  Program *program;
  const ValueClient *client;
  const Function *function;
  uint32_t round;
  VECTOR (NodeNote) notes;
  VECTOR (Block) blocks;
  InternSet values; /* Those of their machines.  */
  VECTOR (uint32_t) queue;
  /* The union of the machines at the indirect jumps of the highest rank so
     far, which is zero before the first.  */
  Machine at_jumps;
  unsigned jump_rank;
} Solver;

static NodeNote *
note_of (Solver *solver, NodeId id)
{
  while (solver->notes.count <= id)
    PUSH (solver->notes, (NodeNote){ 0 });
  return &solver->notes.items[id];
}

static void
note_visit (Solver *solver, NodeId id, uint32_t block)
{
  NodeNote *note = note_of (solver, id);
  note->visits += note->round != solver->round && note->visits < UINT8_MAX;
  note->round = solver->round;
  note->block = block;
}

static Block *
block_starting_at (Solver *solver, NodeId id)
{
  const NodeNote *note = note_of (solver, id);
  return note->round == solver->round
                 && solver->blocks.items[note->block].first == id
             ? &solver->blocks.items[note->block]
             : NULL;
}

static void
enqueue (Solver *solver, uint32_t index)
{
  if (!solver->blocks.items[index].is_queued)
    PUSH (solver->queue, index);
  solver->blocks.items[index].is_queued = true;
}

static void
copy_machine (Machine *to, const Machine *from)
{
  memcpy (to, from, machine_size (from));
}

static void
start_block (Solver *solver, NodeId id, const Machine *machine)
{
  const NodeNote *note = note_of (solver, id);
  Machine unknown;
  /* A new edge splits a block, whose first half must now flow into it.  */
  if (note->round == solver->round)
    enqueue (solver, note->block);
  else if (note->visits >= MAX_VISITS
           && node (solver->program, id)->entry != ENTRY_FUNCTION)
    return;
  else if (note->visits == MAX_VISITS - 1)
    {
      machine_unknown (&unknown, id);
      machine = &unknown;
    }
  Block block = { .first = id };
  machine_pack (&solver->values, &block.machine, machine);
  PUSH (solver->blocks, block);
  note_visit (solver, id, solver->blocks.count - 1);
  enqueue (solver, solver->blocks.count - 1);
}

static void
flow_into (Solver *solver, NodeId id, const Machine *machine)
{
  Block *block = block_starting_at (solver, id);
  if (!block)
    {
      start_block (solver, id, machine);
      return;
    }
  Machine joined;
  machine_unpack (&solver->values, &joined, block->machine);
  if (machine_join (solver->program, &joined, machine, id))
    {
      machine_pack (&solver->values, &block->machine, &joined);
      enqueue (solver, block - solver->blocks.items);
    }
}

/* An entry starts afresh.  And a nameless function may be the cold part of
   another, whose registers it then seems not to know.  */
static bool
is_followed (const Solver *solver, const Edge *edge)
{
  const Program *program = solver->program;
  const Function *function = solver->function;
  if (node (program, edge->to)->entry == ENTRY_FUNCTION
      || (edge->kind == EDGE_UNWIND
          && !is_call (&node (program, edge->from)->insn)))
    return false;
  return function_of (program, edge->to) == function || function->symbol
         || function->claim || !node (program, edge->to)->insn.length;
}

/* Sets *ONLY to the edge to the next node of the block.  False if the node is
   its last.  */
static bool
find_edge_within_block (Solver *solver, NodeId id, Edge *only)
{
  const Program *program = solver->program;
  only->from = 0;
  FOR_EACH_EDGE_OUT (edge, program, id)
    if (is_followed (solver, edge))
      {
        if (only->from)
          return false;
        *only = *edge;
      }
  return only->from && only_edge_in (program, only->to).from
         && !block_starting_at (solver, only->to)
         && note_of (solver, only->to)->visits < MAX_VISITS - 1;
}

static bool
comes_after_return (const Edge *edge)
{
  return edge->kind == EDGE_RETURN || edge->kind == EDGE_UNWIND;
}

static void
leave_block (Solver *solver, NodeId last, const Machine *machine)
{
  const Program *program = solver->program;
  Machine returned;
  if (is_call (&node (program, last)->insn))
    {
      copy_machine (&returned, machine);
      machine_return (program, &returned, last);
    }
  FOR_EACH_EDGE_OUT (edge, program, last)
    if (is_followed (solver, edge))
      flow_into (solver, edge->to,
                 comes_after_return (edge) ? &returned : machine);
}

/* Which jumps lead to the code that no edge reaches?  One that stays in a
   frame is no tail call, and one to a known place already has its edges.  Of
   those, a computed goto has the registers that its other labels expect, and a
   switch need not.  */
static unsigned
rank_of_jump (const Program *program, NodeId id, const Machine *machine)
{
  Value target = machine_source (program, machine, id);
  const Term *entry = sole_term (&target, TERM_ENTRY);
  bool has_its_edges = (entry || sole_term (&target, TERM_ADDRESS))
                       && node (program, id)->first_out;
  bool is_switch
      = has_its_edges && entry && !is_label_plus_entry (program, entry);
  return 1 + 3 * !machine_is_at_entry_depth (machine) + !has_its_edges
         + !is_switch;
}

static void
note_jump (Solver *solver, NodeId id, const Machine *machine)
{
  unsigned rank = rank_of_jump (solver->program, id, machine);
  if (rank > solver->jump_rank)
    {
      copy_machine (&solver->at_jumps, machine);
      solver->jump_rank = rank;
    }
  else if (rank == solver->jump_rank)
    machine_join (solver->program, &solver->at_jumps, machine, id);
}

static void
walk_block (Solver *solver, uint32_t index, bool is_final)
{
  Program *program = solver->program;
  const ValueClient *client = solver->client;
  NodeId id = solver->blocks.items[index].first;
  Machine machine;
  machine_unpack (&solver->values, &machine,
                  solver->blocks.items[index].machine);
  for (unsigned length = 1;; length++)
    {
      InsnKind kind = node (program, id)->insn.kind;
      note_visit (solver, id, index);
      if (is_final)
        client->inspect (client->context, id, &machine);
      else if (kind == INSN_INDIRECT_JUMP || kind == INSN_RETURN)
        client->extend (client->context, id, &machine);
      if (kind == INSN_INDIRECT_JUMP && !is_final)
        note_jump (solver, id, &machine);
      machine_run (program, &machine, id);

      Edge edge;
      if (length == LONGEST_BLOCK
          || !find_edge_within_block (solver, id, &edge))
        break;
      if (comes_after_return (&edge))
        machine_return (program, &machine, id);
      id = edge.to;
    }
  if (!is_final)
    leave_block (solver, id, &machine);
}

/* First in, first out, so that a block waits for most of those before it.  */
static void
run_queue (Solver *solver)
{
  for (size_t i = 0; i < solver->queue.count; i++)
    {
      uint32_t index = solver->queue.items[i];
      solver->blocks.items[index].is_queued = false;
      walk_block (solver, index, false);
    }
  solver->queue.count = 0;
}

/* Code that no edge reaches is most likely the target of a jump through a
   pointer.  */
static void
seed_unreached (Solver *solver, NodeId id)
{
  Machine machine;
  if (solver->jump_rank)
    copy_machine (&machine, &solver->at_jumps);
  else
    machine_unknown (&machine, id);
  machine.has_just_returned = true;
  /* Rule P8 is checked on the paths from here too.  */
  machine.has_poison
      = has_property (function_of (solver->program, id), PROPERTY_POISON);
  flow_into (solver, id, &machine);
  run_queue (solver);
}

/* A nameless stretch that never returns, and jumps into the middle of a
   function, is a piece of that function and runs in its frame.  */
static bool
is_out_of_line (const Program *program, const Function *function)
{
  bool leads_back = false;
  if (function->symbol)
    return false;
  FOR_EACH_NODE_OF (id, program, function)
    {
      const Insn *insn = &node (program, id)->insn;
      NodeId target = is_direct_jump (insn) ? direct_target (program, id) : 0;
      if (is_return (insn) || is_indirect (insn))
        return false;
      leads_back |= target && function_of (program, target) != function
                    && !function_of (program, target)->is_cold
                    && node (program, target)->entry != ENTRY_FUNCTION;
    }
  return leads_back;
}

static void
solve_function (Solver *solver, const Function *function)
{
  const Program *program = solver->program;
  Machine machine;
  solver->function = function;
  solver->round++;
  solver->jump_rank = 0;
  machine_at_entry (program, &machine,
                    next_node (program, function, function->address));
  bool has_own_frame = !is_out_of_line (program, function);
  FOR_EACH_NODE_OF (id, program, function)
    if (node (program, id)->entry == ENTRY_FUNCTION)
      {
        if (!has_own_frame)
          machine_unknown (&machine, id);
        flow_into (solver, id, &machine);
      }
  run_queue (solver);
  FOR_EACH_NODE_OF (id, program, function)
    if (!note_of (solver, id)->visits && !node (program, id)->is_padding
        && !node (program, id)->is_bypassed)
      seed_unreached (solver, id);

  for (size_t i = 0; i < solver->blocks.count; i++)
    walk_block (solver, i, true);
  FOR_EACH (block, solver->blocks)
    free (block->machine);
  solver->blocks.count = 0;
  if (solver->values.count >= VALUES_WORTH_FREEING)
    intern_clear (&solver->values);
}

void
solve_values (Program *program, const ValueClient *client)
{
  Solver solver = { .program = program,
                    .client = client,
                    .values = { .size = sizeof (Value) } };
  find_written_registers (program);
  /* By then the hot parts have reached most of the cold ones.  */
  for (int cold = 0; cold < 2; cold++)
    FOR_EACH (function, program->functions)
      if (function->is_cold == cold)
        solve_function (&solver, function);
  intern_clear (&solver.values);
  free (solver.notes.items);
  free (solver.blocks.items);
  free (solver.queue.items);
}
