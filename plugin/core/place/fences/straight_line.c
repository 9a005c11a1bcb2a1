/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Rule 11.  Some CPUs run on past a return, a jump or a call before they see
   what it is.  Nothing real goes on behind the first two, so a trap can stand
   there.  What runs past a call is the concern of rule 6, in points.c.  */

#include <stdlib.h>

#include "core/place/fences/fences.h"
#include "support/memory.h"

/* For each instruction, whether a stub comes between it and the one before. */
static bool *
find_stubs (const struct placer *placer)
{
  bool *has_stub = allocate (placer->code->count + 1, sizeof *has_stub);
  for (size_t i = 0; i < placer->code->count; i++)
    if (has_stub_at_target (&placer->placements[i]))
      has_stub[placer->code->insns[i].target] = true;
  return has_stub;
}

static void
stop_behind (struct placement *placement, enum room room)
{
  if (room == ROOM_FOR_TRAP)
    placement->traps = true;
  else if (room == ROOM_FOR_FENCE)
    placement->next.fence = FENCE_EDGE;
  else
    placement->is_unmet = true;
}

/* A call that is run past reaches the check at its own return site, whether or
   not the callee has one.  */
static void
hand_over_to_own_site (struct poison_placement *poison)
{
  if (poison->check != CHECK_NONE && poison->handover == HANDOVER_NEEDLESS)
    poison->handover = HANDOVER_ONES;
}

void
place_for_straight_lines (const struct placer *placer)
{
  const struct code *code = placer->code;
  bool *has_stub = find_stubs (placer);
  for (size_t i = 0; i < code->count; i++)
    {
      enum control control = code->insns[i].control;
      struct sequel sequel
          = code->sequels ? code->sequels[i] : (struct sequel){ 0 };
      if (control == CONTROL_CALL)
        hand_over_to_own_site (&placer->placements[i].poison);
      else if ((control == CONTROL_JUMP || control == CONTROL_RETURN)
               && (!sequel.stops || has_stub[i + 1]))
        stop_behind (&placer->placements[i], sequel.room);
    }
  free (has_stub);
}
