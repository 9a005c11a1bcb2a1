/* SPDX-License-Identifier: GPL-3.0-or-later */
/* On a wrong path a mask turns a pointer into %rsp, so a store through it may
   write the return address.  A fenced return does not go there before the path
   is known to be right.  A bare one, under cfi=off, would.  So it gets a fence
   wherever such a store can come before it (rule 9).  */

#include "core/place/fences/bare_returns.h"

/* Any one cell serves to say that such a store has been made.  */
#define STRAY_STORE CELL_BIT (CELL_RAX)

static bool
leaves_code (const struct code *code, size_t index)
{
  const struct insn_facts *insn = &code->insns[index];
  if (insn->control == CONTROL_JUMP || insn->control == CONTROL_BRANCH)
    return insn->target == NO_TARGET;

  /* Unknown code may return, and so may what follows an asm statement.  */
  return insn->control == CONTROL_RETURN || (insn->traits & INSN_OPAQUE)
         || (index + 1 == code->count && falls_through (insn));
}

/* Make `unsafe' say which registers may hold what a mask has put there.  */
static void
follow_masks (const struct placer *placer, struct solver *solver)
{
  for (point_index i = 0; i < solver->graph->count; i++)
    {
      struct point *point = &solver->graph->points[i];
      const struct placement *placement = &placer->placements[point->insn];
      point->generated = 0;
      point->arriving = point->kind == POINT_NEXT_EDGE ? placement->next.masks
                        : point->kind == POINT_TAKEN_EDGE
                            ? placement->taken.masks
                            : 0;
    }
  compute_unsafe (solver);
}

/* Make it say instead whether a store through one has come since the last
 * barrier. */
static void
follow_stray_stores (const struct placer *placer, struct solver *solver)
{
  for (point_index i = 0; i < solver->graph->count; i++)
    {
      struct point *point = &solver->graph->points[i];
      const struct insn_facts *insn = &placer->code->insns[point->insn];
      bool is_insn = point->kind == POINT_INSN;
      cell_set masked = point->is_fenced ? 0 : point->unsafe;
      bool is_stray
          = insn->traits & INSN_OPAQUE
                ? masked != 0
                : (insn->traits & INSN_STORES) && (masked & insn->sensitive);
      point->generated = is_insn && is_stray ? STRAY_STORE : 0;
      point->cleared
          = is_insn && (insn->traits & INSN_BARRIER) ? ALL_CELLS : 0;
      point->arriving = point->inputs = 0;
    }
  compute_unsafe (solver);
}

void
fence_bare_returns (const struct placer *placer, struct solver *solver)
{
  follow_masks (placer, solver);
  follow_stray_stores (placer, solver);
  for (point_index i = 0; i < solver->graph->count; i++)
    {
      const struct point *point = &solver->graph->points[i];
      struct placement *placement = &placer->placements[point->insn];
      if (point->kind != POINT_INSN || point->is_fenced
          || !(point->unsafe | point->generated)
          || !leaves_code (placer->code, point->insn))
        continue;
      if (point->is_candidate)
        placement->before = FENCE_EDGE;
      else
        placement->is_unmet = true;
    }
}
