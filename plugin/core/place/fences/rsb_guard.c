/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Spreads the worst progress along each edge until nothing changes.  */

#include "core/place/fences/rsb_guard.h"

#include <stdlib.h>

#include "core/place/common/placer.h"
#include "support/memory.h"

/* Progress only ever falls, so an instruction is visited four times at
   most.  */
struct search
{
  const struct insn_facts *insns;
  size_t count;
  enum guard_progress *progress;

  /* The worst progress at any indirect jump.  */
  enum guard_progress at_tables;

  size_t *pending;
  size_t pending_count;
  size_t pending_capacity;
};

static enum guard_progress
progress_after (enum guard_progress progress, enum guard_step step)
{
  if (step == STEP_ENTER_GUEST)
    return PROGRESS_LEFT_GUEST;
  if (step == STEP_CALL && progress < PROGRESS_NO_BARRIER)
    return PROGRESS_NO_BARRIER;
  if (step == STEP_BARRIER && progress == PROGRESS_NO_BARRIER)
    return PROGRESS_COVERED;
  return progress;
}

static void
arrive (struct search *search, size_t index, enum guard_progress progress)
{
  if (index >= search->count || search->progress[index] <= progress)
    return;
  search->progress[index] = progress;
  search->pending = reserve (search->pending, &search->pending_capacity,
                             search->pending_count + 1, sizeof (size_t));
  search->pending[search->pending_count++] = index;
}

/* The facts do not say which table belongs to which jump.  */
static void
arrive_through_tables (struct search *search, enum guard_progress progress)
{
  if (search->at_tables <= progress)
    return;
  search->at_tables = progress;
  for (size_t i = 0; i < search->count; i++)
    if (search->insns[i].traits & INSN_TABLE_TARGET)
      arrive (search, i, progress);
}

static void
leave (struct search *search, size_t index, enum guard_step step)
{
  const struct insn_facts *insn = &search->insns[index];
  enum guard_progress after = progress_after (search->progress[index], step);
  if (falls_through (insn))
    arrive (search, index + 1, after);
  if (has_local_target (insn))
    arrive (search, insn->target, after);
  if (insn->control == CONTROL_JUMP && (insn->traits & INSN_INDIRECT))
    arrive_through_tables (search, after);
}

enum guard_progress *
find_guard_progress (const struct insn_facts *insns,
                     const enum guard_step *steps, size_t count)
{
  struct search search = {
    .insns = insns,
    .count = count,
    .progress = allocate (count, sizeof (enum guard_progress)),
    .at_tables = PROGRESS_UNREACHED,
  };
  for (size_t i = 0; i < count; i++)
    search.progress[i] = PROGRESS_UNREACHED;
  for (size_t i = 0; i < count; i++)
    if (i == 0 || insns[i].entry_unsafe)
      arrive (&search, i, PROGRESS_NO_CALL);

  while (search.pending_count)
    {
      size_t index = search.pending[--search.pending_count];
      leave (&search, index, steps[index]);
    }
  free (search.pending);
  return search.progress;
}

const char *
guard_progress_text (enum guard_progress progress)
{
  static const char *const texts[] = {
    [PROGRESS_LEFT_GUEST] = "a path has no call after its VM exit",
    [PROGRESS_NO_CALL] = "a path has no call",
    [PROGRESS_NO_BARRIER] = "a path has no barrier after its call",
    [PROGRESS_COVERED] = "every path has a call followed by a barrier",
    [PROGRESS_UNREACHED] = "no known path leads here",
  };
  return texts[progress];
}
