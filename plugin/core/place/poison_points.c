/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Rules P1 to P6 as data.  Two cells stand for the state of the poison.  Each
   edge makes them unsafe, a barrier makes them safe, and whatever counts on
   one has it as a sensitive operand.  So the search for fences needs to know
   nothing of the poison, and covers every place where it is not kept.  */

#include "core/place/poison_points.h"

#define POISON CELL_BIT (CELL_POISON)
#define HANDOVER CELL_BIT (CELL_HANDOVER)

/* Put MASKS ahead of what POINT does.  */
static void
apply_masks (struct point *point, cell_set masks)
{
  if (!masks)
    return;
  point->sensitive = (point->sensitive & ~masks) | POISON;
  point->inputs &= ~masks;
  point->cleared |= masks;

  /* A %rsp of all ones loses its top bit with the next pop.  */
  if (masks & CELL_BIT (CELL_RSP))
    point->generated |= HANDOVER;
}

static bool
has_own_fence (const struct placer *placer, size_t index)
{
  return placer->placements[index].inside != FENCE_NONE
         || (placer->code->insns[index].control == CONTROL_RETURN
             && placer->policy->cfi && placer->code->leaves_returns
             && !placer->code->poison);
}

/* Whether control may go on from INDEX to another function.  */
static bool
leaves_function (const struct placer *placer, size_t index)
{
  const struct insn_facts *insn = &placer->code->insns[index];
  if (placer->code->poison && placer->code->poison[index].is_table_jump)
    return false;

  /* Unknown code may make a call, as the sequence for TLS does.  Where a later
     stage reads that code, it is left to that stage.  What is pinned is a trap
 behind a jump, and makes none.  */
  if (insn->traits & INSN_OPAQUE)
    return !placer->code->leaves_returns
           && !(insn->traits & (INSN_PHANTOM | INSN_PINNED));
  return insn->control == CONTROL_CALL || insn->control == CONTROL_RETURN
         || (insn->control == CONTROL_JUMP && insn->target == NO_TARGET)
         || ((insn->traits & INSN_ENDS_SECTION)
             && (is_fallen_into (placer, index)
                 || is_jumped_to (&placer->in_edges[index])));
}

/* All that the facts can tell: %rsp comes from itself and a number.  */
static bool
only_steps_stack (const struct insn_facts *insn)
{
  return ((insn->inputs | insn->kept) & ~FLAG_CELLS) == CELL_BIT (CELL_RSP)
         && !(insn->traits & (INSN_LOADS | INSN_OPAQUE));
}

static void
apply_placement (const struct poison_facts *facts,
                 const struct poison_placement *poison, struct point *point)
{
  if (poison->has_masked_address || poison->unfolds)
    point->generated &= HANDOVER;
  if (poison->retests)
    point->sensitive &= ~FLAG_CELLS;
  if (poison->unfolds || poison->retests || poison->handover != HANDOVER_NONE
      || facts->is_table_jump)
    point->sensitive |= POISON;
  if (facts->runs_straight)
    point->generated &= ~PATH_CELLS;
  apply_masks (point, poison->masks);

  if (facts->clobbers || poison->zeroes_after)
    point->generated |= POISON;
  cell_set restored = poison->pickup == PICKUP_NONE    ? 0
                      : poison->pickup == PICKUP_ENTRY ? PATH_CELLS
                                                       : POISON;
  point->generated &= ~restored;
  point->cleared |= restored;
}

void
apply_poison_to_insn (const struct placer *placer, struct point *point)
{
  const struct insn_facts *insn = &placer->code->insns[point->insn];
  const struct poison_placement *poison
      = &placer->placements[point->insn].poison;
  const struct poison_facts *facts
      = placer->code->poison ? &placer->code->poison[point->insn] : NULL;
  point->written &= ~PATH_CELLS;
  if (!(insn->traits & INSN_BARRIER))
    point->cleared &= ~PATH_CELLS;
  if (leaves_function (placer, point->insn)
      && poison->handover == HANDOVER_NONE
      && !has_own_fence (placer, point->insn))
    point->sensitive |= HANDOVER;

  /* Another stack does not have the poison in its pointer.  */
  if ((insn->written & CELL_BIT (CELL_RSP))
      && !(facts ? facts->stays_in_stack : only_steps_stack (insn)))
    point->generated |= HANDOVER;

  /* Only the tracked targets of tables have edges in the graph.  */
  if (insn->traits & INSN_TABLE_TARGET)
    point->arriving = facts && facts->is_tracked_target
                          ? unsafe_from_outside (insn)
                                | (placer->rules->after_edge & ~POISON)
                          : ALL_BUT_RSP;
  if (facts)
    apply_placement (facts, poison, point);
}

void
apply_poison_to_edge (const struct placer *placer, struct point *point)
{
  const struct edge_guard *guard = guard_at (placer, point);
  if (guard->updates)
    point->arriving &= ~POISON;
  point->is_fenced = guard->fence != FENCE_NONE;
  apply_masks (point, guard->poison_masks);
}
