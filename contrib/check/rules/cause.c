/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A breadth-first search against the edges, which follows the unsafe value
   from register to register.  It ends early where an earlier search took up
   the same register, so a long run of findings takes linear time.  */

#include "rules/cause.h"

#include <stdlib.h>

struct CauseNote
{
  RegSet seen;
  uint32_t search; /* The one that SEEN belongs to.  */
  NodeId cause_node;
  uint32_t last_step;
  uint8_t cause_kind, explained_regno;
};

typedef struct
{
  CauseKind kind;
  NodeId node;
  uint32_t last_step;
} Origin;

static void
enqueue (CauseFinder *finder, NodeId id, unsigned regno)
{
  CauseNote *note = &finder->notes[id];
  if (note->search != finder->search)
    note->seen = 0;
  note->search = finder->search;
  if (!(note->seen & REG_BIT (regno)))
    PUSH (finder->queue, (SearchItem){ id, regno, finder->current });
  note->seen |= REG_BIT (regno);
}

static CauseKind
cause_in (const Insn *insn)
{
  if (!effects_of (insn)->accesses_memory)
    return CAUSE_ARITHMETIC;
  return effects_of (insn)->sources ? CAUSE_LOAD : CAUSE_ACCESS;
}

static State
made_safe (State state)
{
  state.unsafe = 0;
  return state;
}

/* The cause, if it is the edge or the instruction before it.  Otherwise the
   registers that carried the value there are queued.  */
static CauseKind
visit_edge (CauseFinder *finder, const Edge *edge, RegSet reg)
{
  const Program *program = finder->program;
  const Insn *insn = &node (program, edge->from)->insn;
  State before = finder->states[edge->from];
  State after = state_after (program, edge->from, before);
  if (!before.is_reached
      || !(state_across (program, edge, after).unsafe & reg))
    return CAUSE_NONE;
  if (!(after.unsafe & reg)
      || state_across (program, edge, made_safe (after)).unsafe & reg)
    return is_call (insn) ? CAUSE_CALL : CAUSE_BRANCH;
  if (state_after (program, edge->from, made_safe (before)).unsafe & reg)
    return cause_in (insn);

  RegSet carriers
      = effects_of (insn)->results & reg ? effects_of (insn)->inputs : 0;
  carriers = before.unsafe & (carriers | (reg & ~effects_of (insn)->replaced));
  for (; carriers; carriers &= carriers - 1)
    enqueue (finder, edge->from, first_regno (carriers));
  return CAUSE_NONE;
}

static Origin
visit (CauseFinder *finder, SearchItem current)
{
  static const CauseKind entries[] = { [ENTRY_INDIRECT] = CAUSE_OUTSIDE,
                                       [ENTRY_UNKNOWN] = CAUSE_OUTSIDE,
                                       [ENTRY_LANDING_PAD] = CAUSE_LANDING_PAD,
                                       [ENTRY_FUNCTION] = CAUSE_ENTRY };
  const Program *program = finder->program;
  const CauseNote *note = &finder->notes[current.node];
  RegSet reg = REG_BIT (current.regno);
  if (note->cause_kind && note->explained_regno == current.regno)
    return (Origin){ note->cause_kind, note->cause_node, note->last_step };
  if (state_on_entry (program, current.node).unsafe & reg)
    return (Origin){ entries[node (program, current.node)->entry],
                     current.node, 0 };
  FOR_EACH_EDGE_IN (edge, program, current.node)
    {
      CauseKind kind = visit_edge (finder, edge, reg);
      if (kind != CAUSE_NONE)
        return (Origin){ kind, edge->from, 0 };
    }
  return (Origin){ CAUSE_NONE, 0, 0 };
}

/* Goes forward from the origin to the finding.  Wherever the value moves to
   another register, it adds a step and leaves the answer for later searches.
   Returns the last step.  */
static uint32_t
remember (CauseFinder *finder, Origin origin)
{
  const SearchItem *queue = finder->queue.items;
  for (size_t i = finder->current;; i = queue[i].parent)
    {
      if (i == 0 || queue[i].regno != queue[queue[i].parent].regno)
        {
          CauseNote *note = &finder->notes[queue[i].node];
          note->explained_regno = queue[i].regno;
          note->cause_kind = origin.kind;
          note->cause_node = origin.node;
          note->last_step = origin.last_step;
        }
      if (i == 0)
        return origin.last_step;
      if (queue[i].regno != queue[queue[i].parent].regno)
        {
          Program *program = finder->program;
          PUSH (program->steps,
                (CauseStep){ node (program, queue[i].node)->insn.address,
                             origin.last_step });
          origin.last_step = program->steps.count;
        }
    }
}

Cause
find_cause (CauseFinder *finder, NodeId id, unsigned regno)
{
  const Program *program = finder->program;
  if (!finder->notes)
    finder->notes = allocate_zeroed (program->nodes.count, sizeof (CauseNote));
  finder->search++;
  finder->queue.count = finder->current = 0;
  enqueue (finder, id, regno);

  Origin origin = { CAUSE_NONE, 0, 0 };
  for (size_t i = 0; i < finder->queue.count && !origin.kind; i++)
    origin = visit (finder, finder->queue.items[finder->current = i]);
  /* A dispatcher has no address to show.  */
  if (!node (program, origin.node)->insn.length
      && !node (program, origin.node)->is_patched_in)
    origin = (Origin){ CAUSE_OUTSIDE, id, 0 };

  uint32_t last_step = remember (finder, origin);
  return (Cause){ node (program, origin.node)->insn.address, last_step,
                  origin.kind };
}

void
cause_finder_free (CauseFinder *finder)
{
  free (finder->notes);
  free (finder->queue.items);
}
