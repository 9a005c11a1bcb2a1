/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The one planner of edge stubs.  Its prices steer placement, and both the RTL
   and the text emitter build what it plans.  */

#include "core/place/common/stubs.h"

#include <stdlib.h>

#include "core/place/common/cost.h"
#include "support/memory.h"

bool
has_one_way_in (const struct placer *placer, size_t target)
{
  const struct in_edges *edges = &placer->in_edges[target];
  return !edges->from_outside && target > 0
         && edges->jumps + is_fallen_into (placer, target) == 1
         && !(placer->code->insns[target].traits & INSN_PINNED);
}

float
stub_cost (const struct placer *placer, size_t index, float cycles_per_byte)
{
  const struct insn_facts *branch = &placer->code->insns[index];
  if (has_one_way_in (placer, branch->target))
    return 0;
  return branch->taken_frequency * JUMP_CYCLES + cycles_per_byte * JUMP_BYTES;
}

/* How often control would have to jump over a stub ahead of TARGET, or -1 if
   nothing falls into it.  */
static float
fall_through_frequency (const struct placer *placer, size_t target)
{
  if (target == 0)
    return 1;
  return is_fallen_into (placer, target)
             ? next_frequency (&placer->code->insns[target - 1])
             : -1;
}

/* Whether the branch at INDEX needs a stub, and may have it anywhere.  */
static bool
is_free_to_move (const struct placer *placer, size_t index)
{
  const struct insn_facts *branch = &placer->code->insns[index];
  return has_code (&placer->placements[index].taken)
         && has_local_target (branch)
         && !(branch->traits & (INSN_SHORT_RANGE | INSN_LEAVES_UNSEEN));
}

static bool
only_updates (const struct placer *placer, size_t index)
{
  const struct edge_guard *guard = &placer->placements[index].taken;
  return guard->updates && guard->fence == FENCE_NONE && !guard->poison_masks;
}

static enum condition
condition_at (const struct placer *placer, size_t index)
{
  return placer->code->insns[index].condition;
}

/* The stub of one branch.  */
struct use
{
  size_t owner;    /* The first branch that has the same stub.  */
  size_t previous; /* The owner before that one, with the same target.  */
  float frequency; /* For an owner, of all its branches together.  */
};

/* A target has at most one shared stub for each condition, so this is linear.
 */
static struct use *
share_stubs (const struct placer *placer)
{
  const struct code *code = placer->code;
  struct use *uses = allocate (code->count, sizeof *uses);
  size_t *last_owners = allocate (code->count, sizeof *last_owners);
  for (size_t i = 0; i < code->count; i++)
    last_owners[i] = NO_TARGET;
  for (size_t i = 0; i < code->count; i++)
    {
      uses[i].owner = i;
      if (is_free_to_move (placer, i) && only_updates (placer, i))
        {
          size_t *last = &last_owners[code->insns[i].target];
          for (size_t at = *last; at != NO_TARGET; at = uses[at].previous)
            if (condition_at (placer, at) == condition_at (placer, i))
              uses[i].owner = at;
          uses[i].previous = *last;
          if (uses[i].owner == i)
            *last = i;
        }
      uses[uses[i].owner].frequency += code->insns[i].taken_frequency;
    }
  free (last_owners);
  return uses;
}

/* Whether what falls into the target of the branch at INDEX could slide
   through its stub.  No one instruction is sure to overflow, for `jo'.  */
static bool
may_slide (const struct placer *placer, size_t index)
{
  size_t target = placer->code->insns[index].target;
  return only_updates (placer, index) && is_fallen_into (placer, target)
         && condition_at (placer, index) != CONDITION_O
         && !placer->code->poison[target].has_live_flags
         && !placer->in_edges[target].from_outside
         && !(placer->code->insns[target].traits & INSN_PINNED);
}

/* With fixed unwind information, only a loop's head is trusted to have the
   same frame as its branch.  */
static bool
may_precede_target (const struct placer *placer, size_t index, float frequency)
{
  const struct insn_facts *branch = &placer->code->insns[index];
  if (placer->code->has_fixed_unwind_info)
    return branch->target <= index
           && !(placer->code->insns[branch->target].traits & INSN_PINNED);
  return frequency * JUMP_CYCLES
         > fall_through_frequency (placer, branch->target)
               * (may_slide (placer, index) ? SLIDE_CYCLES : JUMP_CYCLES);
}

/* For each instruction, the hottest branch that wants its stub directly ahead
   of it, or NO_TARGET.  */
static size_t *
find_hottest_branches (const struct placer *placer, const struct use *uses)
{
  size_t *hottest = allocate (placer->code->count, sizeof *hottest);
  for (size_t i = 0; i < placer->code->count; i++)
    hottest[i] = NO_TARGET;
  for (size_t i = 0; i < placer->code->count; i++)
    if (is_free_to_move (placer, i) && uses[i].owner == i
        && may_precede_target (placer, i, uses[i].frequency))
      {
        size_t *best = &hottest[placer->code->insns[i].target];
        if (*best == NO_TARGET || uses[i].frequency > uses[*best].frequency)
          *best = i;
      }
  return hottest;
}

/* For each instruction, the nearest one in the same section that nothing falls
   into, a later one if there is any; or NO_TARGET.  */
static size_t *
find_homes (const struct placer *placer)
{
  const struct code *code = placer->code;
  size_t *homes = allocate (code->count, sizeof *homes);
  size_t nearest = NO_TARGET;
  for (size_t i = code->count; i-- > 0;)
    {
      if (code->insns[i].traits & INSN_ENDS_SECTION)
        nearest = NO_TARGET;
      homes[i] = nearest;
      if (i > 0 && !is_fallen_into (placer, i))
        nearest = i;
    }
  nearest = NO_TARGET;
  for (size_t i = 1; i < code->count; i++)
    {
      if (!is_fallen_into (placer, i))
        nearest
            = code->insns[i - 1].traits & INSN_ENDS_SECTION ? NO_TARGET : i;
      if (homes[i] == NO_TARGET)
        homes[i] = nearest;
    }
  return homes;
}

static enum stub
choose_stub (const struct placer *placer, size_t index, const size_t *hottest,
             size_t home)
{
  size_t target = placer->code->insns[index].target;
  if (!has_code (&placer->placements[index].taken))
    return STUB_NONE;
  if (!is_free_to_move (placer, index))
    return STUB_BESIDE_BRANCH;
  if (has_one_way_in (placer, target))
    return STUB_IN_TARGET;
  if (hottest[target] == index)
    return STUB_BEFORE_TARGET;
  return home == NO_TARGET || placer->code->has_fixed_unwind_info
             ? STUB_BESIDE_BRANCH
             : STUB_OUT_OF_LINE;
}

void
plan_stubs (const struct placer *placer)
{
  struct use *uses = share_stubs (placer);
  size_t *hottest = find_hottest_branches (placer, uses);
  size_t *homes = find_homes (placer);
  for (size_t i = 0; i < placer->code->count; i++)
    {
      struct placement *placement = &placer->placements[i];
      bool is_shared = uses[i].owner != i;
      placement->stub = is_shared ? STUB_SHARED
                                  : choose_stub (placer, i, hottest, homes[i]);
      placement->stub_home = is_shared ? uses[i].owner : homes[i];
      if (placement->stub == STUB_BEFORE_TARGET && may_slide (placer, i))
        placer->placements[placer->code->insns[i].target - 1].slides_on = true;
    }
  free (uses);
  free (hottest);
  free (homes);
}
