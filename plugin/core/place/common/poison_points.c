/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Rules P1 to P6 as data.  One cell stands for the state of the poison.  Each
   edge makes it unsafe, a barrier makes it safe, and whatever counts on it has
   it as a sensitive operand.  So the search for fences needs to know nothing
   of the poison, and covers every place where it is not kept.  */

#include "core/place/common/poison_points.h"

/* Put MASKS ahead of what POINT does.  */
static void
apply_masks (struct point *point, cell_set masks)
{
  if (!masks)
    return;
  point->sensitive = (point->sensitive & ~masks) | POISON_CELL;
  point->inputs &= ~masks;
  point->cleared |= masks;
}

/* Only the poison levels answer for the address that a bare return loads.  */
static bool
is_return_covered (const struct placer *placer)
{
  return !(placer->rules->guards & GUARD_POISON)
         || (placer->policy->cfi && placer->code->leaves_returns
             && !placer->code->poison);
}

/* Whether control may go on from INDEX to other code.  */
static bool
leaves_code (const struct placer *placer, size_t index)
{
  const struct insn_facts *insn = &placer->code->insns[index];
  if (insn->traits & INSN_ENDS_SECTION)
    return is_fallen_into (placer, index)
           || is_jumped_to (&placer->in_edges[index]);

  /* Unknown code may make a call, as the sequence for TLS does.  Where a later
     stage reads that code, it is left to that stage.  What is pinned is a trap
     behind a jump, and makes none.  */
  if ((insn->traits & INSN_OPAQUE) && insn->control == CONTROL_NEXT)
    return !placer->code->leaves_returns
           && !(insn->traits & (INSN_PHANTOM | INSN_PINNED));
  return insn->control == CONTROL_CALL
         || (insn->control == CONTROL_JUMP && insn->target == NO_TARGET);
}

bool
counts_on_poison (const struct placer *placer, size_t index)
{
  const struct placement *placement = &placer->placements[index];
  if (placement->inside != FENCE_NONE)
    return false;

  /* A wrong path may have written the return address, which all ones in the
     register would not undo.  */
  if (placer->code->insns[index].control == CONTROL_RETURN)
    return !is_return_covered (placer);

  /* The check of an index has no fence, so all ones are no way out.  */
  return placement->poison.handover == HANDOVER_INDEX
         || (placement->poison.handover == HANDOVER_NONE
             && leaves_code (placer, index));
}

static void
apply_placement (const struct insn_facts *insn,
                 const struct poison_facts *facts,
                 const struct poison_placement *poison, struct point *point)
{
  if (poison->has_masked_address || poison->unfolds)
    point->generated &= POISON_CELL;
  if (poison->forks)
    point->sensitive &= ~FLAG_CELLS;
  if (poison->unfolds || poison->forks)
    point->sensitive |= POISON_CELL;
  if (facts->runs_straight)
    point->generated &= ~POISON_CELL;
  apply_masks (point, poison->masks);

  if (facts->clobbers || poison->zeroes_after)
    point->generated |= POISON_CELL;

  /* A check does its work whatever the jump has handed over.  */
  if (poison->check != CHECK_NONE || is_indirect_jump (insn))
    {
      point->generated &= ~POISON_CELL;
      point->cleared |= POISON_CELL;
    }
}

/* Whether the instruction itself may leave the poison out of date.  */
static bool
ends_poison (const struct placer *placer, const struct insn_facts *insn)
{
  if (insn->traits & INSN_BARRIER)
    return false;
  return insn->control == CONTROL_CALL || (insn->traits & INSN_OPAQUE)
         || ((placer->rules->guards & GUARD_POISON)
             && (insn->written & CELL_BIT (POISON_REGISTER)));
}

void
apply_poison_to_insn (const struct placer *placer, struct point *point)
{
  const struct insn_facts *insn = &placer->code->insns[point->insn];
  const struct poison_placement *poison
      = &placer->placements[point->insn].poison;
  const struct poison_facts *facts
      = placer->code->poison ? &placer->code->poison[point->insn] : NULL;
  point->written &= ~POISON_CELL;
  if (!(insn->traits & INSN_BARRIER))
    point->cleared &= ~POISON_CELL;
  if (ends_poison (placer, insn))
    point->generated |= POISON_CELL;
  if (counts_on_poison (placer, point->insn))
    point->sensitive |= POISON_CELL;

  /* Where the poison is kept, only the tracked targets of tables have edges in
     the graph.  A poison level has no other way to learn what is unsafe.  */
  if (facts && facts->is_tracked_target)
    point->arriving = unsafe_from_outside (insn)
                      | (placer->rules->after_edge & ~POISON_CELL);
  else if (insn->traits & INSN_TABLE_TARGET)
    point->arriving
        |= placer->rules->guards & GUARD_POISON ? ALL_BUT_RSP : POISON_CELL;
  if (facts)
    apply_placement (insn, facts, poison, point);
}

void
apply_poison_to_edge (const struct placer *placer, struct point *point)
{
  const struct edge_guard *guard = guard_at (placer, point);
  if (guard->updates || placer->placements[point->insn].poison.forks)
    point->arriving &= ~POISON_CELL;
  else if (placer->code->insns[point->insn].control == CONTROL_BRANCH)
    point->arriving |= POISON_CELL;
  point->is_fenced = guard->fence != FENCE_NONE;
  apply_masks (point, guard->poison_masks);
}
