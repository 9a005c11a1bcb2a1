/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Gives each label that the file holds its way in.  A function and its cold
   part are one family.

   If the family has a jump through a pointer, an edge leads from there to the
   label.  If not, the jump is another function's, as in a nonlocal goto or
   after a fault, and the label becomes an entry.  Code that nothing is known
   to reach is checked all the same.  */

#include "indirect/resolver.h"

#include <stdlib.h>

#define UD2_LENGTH 2

typedef struct
{
  uint32_t parent;         /* For union-find; the root holds the rest.  */
  bool has_labels;         /* Or code that nothing reaches.  */
  bool uses_pointer_table; /* Of a size that is not known.  */
  NodeId to_labels;        /* A dispatcher.  */
} Family;

typedef struct
{
  Program *program;
  Family *families;
  VECTOR (NodeId) stack;
} Linker;

static Family *
family_of (const Linker *linker, NodeId id)
{
  Family *families = linker->families;
  uint32_t index = node (linker->program, id)->function;
  while (families[index].parent != index)
    index = families[index].parent = families[families[index].parent].parent;
  return &families[index];
}

static void
form_families (Linker *linker)
{
  const Program *program = linker->program;
  for (uint32_t i = 0; i < program->functions.count; i++)
    linker->families[i].parent = i;
  FOR_EACH (edge, program->edges)
    if (edge->from
        && function_of (program, edge->from)->is_cold
               != function_of (program, edge->to)->is_cold)
      {
        uint32_t root = family_of (linker, edge->from)->parent;
        family_of (linker, edge->to)->parent = root;
      }
}

static void
link_open_jump (Linker *linker, const OpenJump *jump)
{
  Program *program = linker->program;
  const Function *function = function_of (program, jump->id);
  Family *family = family_of (linker, jump->id);
  if (jump->kind == JUMP_BEHIND_EPILOGUE)
    return;
  if (!family->to_labels)
    family->to_labels = add_dispatcher (program, function);
  family->uses_pointer_table |= jump->kind == JUMP_BY_POINTERS;
  add_edge (program, jump->id, family->to_labels, EDGE_PREDICTED, 0);
}

/* Unlike a distance, a pointer can be copied out of its table unseen.  The
   table of a switch is for its jump alone, but only the record tells one.  */
static void
link_table (Linker *linker, const Table *table)
{
  Family *family = family_of (linker, table->dispatcher);
  bool is_shared
      = (is_pointer_table (linker->program, &table->term) && !table->is_stated)
        || (table->is_passed_on && table->term.base != table->term.table);
  if (is_shared && family->to_labels)
    add_edge (linker->program, family->to_labels, table->dispatcher, EDGE_NEXT,
              0);
}

static void
link_label (Linker *linker, const Label *label)
{
  Family *family = family_of (linker, label->id);
  family->has_labels |= label->certainty == HELD_SURELY;
  if (node (linker->program, label->id)->entry == ENTRY_FUNCTION)
    node (linker->program, label->id)->is_held = true;
  else if (family->to_labels)
    add_edge (linker->program, family->to_labels, label->id, EDGE_NEXT, 0);
  else if (label->certainty == HELD_SURELY)
    mark_entry (linker->program, label->id, ENTRY_INDIRECT);
}

static void
reach (Linker *linker, NodeId first)
{
  const Program *program = linker->program;
  node (program, first)->is_reached = true;
  PUSH (linker->stack, first);
  while (linker->stack.count)
    {
      NodeId id = POP (linker->stack);
      FOR_EACH_EDGE_OUT (edge, program, id)
        if (!node (program, edge->to)->is_reached)
          {
            node (program, edge->to)->is_reached = true;
            PUSH (linker->stack, edge->to);
          }
    }
}

static bool
is_unreached (const Node *candidate)
{
  return !candidate->is_reached && !candidate->is_padding
         && !candidate->is_bypassed;
}

static bool
has_unreached_predecessor (const Program *program, NodeId id)
{
  FOR_EACH_EDGE_IN (edge, program, id)
    if (is_unreached (node (program, edge->from)))
      return true;
  return false;
}

/* The ud2 directly before the node, if there is one and it is reached.  */
static NodeId
trap_before (const Program *program, NodeId id)
{
  NodeId before
      = node_at (program, node (program, id)->insn.address - UD2_LENGTH);
  return node (program, before)->insn.kind == INSN_TRAP
                 && node (program, before)->is_reached
                 && function_of (program, before) == function_of (program, id)
             ? before
             : 0;
}

static void
link_unreached (Linker *linker, NodeId id)
{
  Program *program = linker->program;
  Family *family = family_of (linker, id);
  NodeId trap = trap_before (program, id);
  const Function *function = function_of (program, id);
  family->has_labels |= !is_hinted (function);
  /* It may be a case that lies beyond what was read of a table.  But the
     producer of a record lets a trap fall through, and may have left the code
     of that edge here.  */
  if (family->uses_pointer_table && !is_hinted (function)
      && node (program, family->to_labels)->is_reached
      && !(trap && function->claim))
    add_edge (program, family->to_labels, id, EDGE_NEXT, 0);
  else if (!trap || node (program, id)->entry != ENTRY_NONE)
    mark_entry (program, id, ENTRY_UNKNOWN);
  /* A handler can resume after ud2.  A lone jump there is a leftover.  */
  else if (node (program, id)->insn.kind != INSN_JUMP)
    add_edge (program, trap, id, EDGE_NEXT, 0);
  else
    {
      node (program, id)->is_padding = true;
      return;
    }
  reach (linker, id);
}

/* Code that nothing is known to reach is checked all the same.  */
static void
link_unreached_code (Linker *linker)
{
  Program *program = linker->program;
  FOR_EACH_NODE (id, program)
    if (node (program, id)->entry > ENTRY_INDIRECT
        || (node (program, id)->entry == ENTRY_INDIRECT
            && is_hinted (function_of (program, id))))
      reach (linker, id);
  FOR_EACH_NODE (id, program)
    if (is_unreached (node (program, id))
        && !has_unreached_predecessor (program, id))
      link_unreached (linker, id);
  /* What is left lies on cycles, or behind a label that is padding.  */
  FOR_EACH_NODE (id, program)
    if (is_unreached (node (program, id)))
      link_unreached (linker, id);
}

void
link_labels (Resolver *resolver)
{
  Program *program = resolver->program;
  Linker linker = {
    program, allocate_zeroed (program->functions.count, sizeof (Family)), { 0 }
  };
  form_families (&linker);
  FOR_EACH (jump, resolver->open_jumps)
    link_open_jump (&linker, jump);
  FOR_EACH (table, resolver->tables)
    if ((*table)->dispatcher)
      link_table (&linker, *table);
  FOR_EACH (label, resolver->labels)
    link_label (&linker, label);
  link_unreached_code (&linker);

  FOR_EACH (jump, resolver->open_jumps)
    if (!family_of (&linker, jump->id)->has_labels)
      continue;
    else if (jump->kind == JUMP_COMPUTED)
      report_node (program, jump->id, FINDING_UNKNOWN_TARGET);
    else if (jump->kind == JUMP_BEHIND_EPILOGUE)
      note_guess (program, function_of (program, jump->id), GUESS_TARGET);
  /* The family's jump may load that address again.  */
  FOR_EACH (store, resolver->data_stores)
    if (family_of (&linker, *store)->to_labels)
      report_node (program, *store, FINDING_RUNS_INTO_DATA);
  free (linker.families);
  free (linker.stack.items);
}
