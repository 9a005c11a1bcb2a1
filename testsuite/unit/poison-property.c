/* SPDX-License-Identifier: GPL-3.0-or-later */
/* On random control-flow graphs, a walk along every path finds rules P1 to P8
   kept, and finds the poison 0 and the ones in place wherever they are read.
   The walk shares no code with the core.

   Usage: poison-property [SEED [GRAPHS]]  */

#include <stdlib.h>

#include "core/place/place.h"
#include "unit.h"

enum
{
  MAX_INSNS = 40,
  GRAPHS = 3000,
  MAX_STATES = 1 << 13
};

/* Few cells, so that the instructions depend on each other often.  The first
   three serve in addresses.  */
static const enum cell cells[]
    = { CELL_RAX, CELL_RCX, CELL_RDX, CELL_RSP, CELL_ZERO, CELL_VECTOR };

#define CELL_COUNT (sizeof cells / sizeof *cells)
#define ADDRESS_CELLS 3
#define RSP CELL_BIT (CELL_RSP)
#define ZERO CELL_BIT (CELL_ZERO)

static uint64_t seed;

static unsigned
random_below (unsigned limit)
{
  seed = seed * 6364136223846793005u + 1442695040888963407u;
  return (unsigned)(seed >> 33) % limit;
}

static cell_set
random_cell (unsigned among)
{
  return CELL_BIT (cells[random_below (among)]);
}

static void
make_computation (struct insn_facts *insn, struct poison_facts *poison)
{
  insn->written = random_cell (CELL_COUNT);
  for (unsigned inputs = random_below (3); inputs > 0; inputs--)
    insn->inputs |= random_cell (CELL_COUNT);
  if (random_below (5) == 0)
    insn->kept = insn->written;
  poison->changed = insn->written;
  if (random_below (2))
    return;
  insn->traits = INSN_LOADS;
  insn->sensitive = random_cell (ADDRESS_CELLS) | random_cell (ADDRESS_CELLS);
  poison->address = random_below (3) ? insn->sensitive : 0;
  poison->can_unfold = insn->written == ZERO && random_below (2);
}

static void
make_transfer (struct insn_facts *insn, struct poison_facts *poison,
               unsigned count)
{
  unsigned kind = random_below (10);
  insn->control = kind < 5   ? CONTROL_BRANCH
                  : kind < 7 ? CONTROL_JUMP
                  : kind < 9 ? CONTROL_CALL
                             : CONTROL_RETURN;
  if (kind < 6)
    insn->target = 1 + random_below (count - 1);
  if (kind < 5)
    {
      insn->sensitive = ZERO;
      insn->condition = random_below (8) ? random_below (6) : CONDITION_OTHER;
      insn->traits = insn->condition == CONDITION_OTHER ? INSN_NO_STUB : 0;
      insn->taken_frequency = insn->frequency * random_below (11) / 10;
      poison->can_fork = !insn->traits && random_below (2);
    }
  if (kind == 6)
    {
      insn->traits = INSN_INDIRECT;
      insn->sensitive = random_cell (ADDRESS_CELLS);
      insn->handover = random_below (2) ? HANDOVER_REGISTER : HANDOVER_INDEX;
      poison->is_table_jump = true;
    }
  if (insn->control == CONTROL_RETURN)
    insn->handover = HANDOVER_RETURN;
  if (insn->control == CONTROL_CALL)
    {
      insn->handover = random_below (HANDOVER_REGISTER + 1);
      poison->clobbers = true;
      poison->check = random_below (4) ? CHECK_TAG : CHECK_NONE;
    }
}

static void
make_insn (struct insn_facts *insn, struct poison_facts *poison,
           unsigned count)
{
  *insn = (struct insn_facts){ .target = NO_TARGET };
  *poison = (struct poison_facts){ 0 };
  insn->frequency = (float)(1u << random_below (8)) / 8;
  unsigned kind = random_below (24);
  if (kind < 13)
    make_computation (insn, poison);
  else if (kind < 21)
    make_transfer (insn, poison, count);
  else if (kind == 21)
    insn->traits = INSN_BARRIER;
  else if (kind == 22)
    insn->traits = INSN_PINNED;
  else
    {
      insn->traits = INSN_PHANTOM | INSN_OPAQUE;
      insn->sensitive = RSP;
      insn->written = poison->changed = ALL_BUT_RSP;
      poison->runs_straight = random_below (2);
      poison->clobbers = !poison->runs_straight;
    }
  poison->is_cold = random_below (12) == 0;
  poison->has_live_flags = insn->control == CONTROL_BRANCH
                           || (kind < 13 && random_below (4) == 0);
  if (random_below (40) == 0)
    insn->entry_unsafe = ALL_BUT_RSP;
  if (random_below (20) == 0)
    {
      insn->traits |= INSN_TABLE_TARGET;
      poison->is_tracked_target = kind != 22 && random_below (4);
      poison->has_live_flags &= !poison->is_tracked_target;
    }
}

/* One path's view, on reaching an instruction.  */
struct state
{
  cell_set unsafe;
  cell_set masked;
  bool is_current;
  bool is_zero; /* If this is the path that really runs.  */
  bool has_ones;
};

struct walk
{
  const struct code *code;
  const struct placement *placements;
  bool is_strong;
  bool seen[MAX_INSNS][MAX_STATES];
  bool is_violated;
};

static unsigned
number_of (struct state state)
{
  unsigned number = state.is_current * 4 + state.is_zero * 2 + state.has_ones;
  for (size_t i = 0; i < CELL_COUNT; i++)
    number = number * 2 + ((state.unsafe & CELL_BIT (cells[i])) != 0);
  for (size_t i = 0; i < ADDRESS_CELLS; i++)
    number = number * 2 + ((state.masked & CELL_BIT (cells[i])) != 0);
  return number;
}

static void
require (struct walk *walk, bool holds)
{
  walk->is_violated |= !holds;
}

static void
fence (struct state *state)
{
  state->unsafe = 0;
  state->is_current = true;
}

static void
read_poison (struct walk *walk, const struct state *state)
{
  require (walk, state->is_current && state->is_zero);
}

static void
mask (struct walk *walk, struct state *state, cell_set masks, size_t ahead_of)
{
  if (!masks)
    return;
  read_poison (walk, state);
  require (walk, !(masks & ~(GENERAL_CELLS & ALL_BUT_RSP))
                     && !walk->code->poison[ahead_of].has_live_flags
                     && !(walk->code->insns[ahead_of].traits & INSN_PINNED));
  state->unsafe &= ~masks;
  state->masked |= masks;
}

static void
predict (struct walk *walk, struct state *state, bool is_updated)
{
  require (walk, !is_updated || state->has_ones);
  state->is_current &= is_updated;
  state->masked = 0;
  if (walk->is_strong)
    state->unsafe |= ALL_BUT_RSP;
}

static void
execute (struct walk *walk, size_t index, struct state *state)
{
  const struct insn_facts *insn = &walk->code->insns[index];
  const struct poison_facts *facts = &walk->code->poison[index];
  const struct poison_placement *poison = &walk->placements[index].poison;
  bool leaves
      = insn->control == CONTROL_CALL || insn->control == CONTROL_RETURN;
  if (poison->unfolds || poison->forks || poison->handover > HANDOVER_ONES)
    read_poison (walk, state);
  else if (leaves && poison->handover == HANDOVER_NONE)
    require (walk, state->is_current);

  /* A call may be run past, into the check at its own return site.  */
  enum handover wanted
      = insn->handover == HANDOVER_NEEDLESS && poison->check != CHECK_NONE
            ? HANDOVER_ONES
            : insn->handover;
  require (walk, poison->handover == wanted
                     || (poison->handover == HANDOVER_ONES
                         && insn->handover > HANDOVER_ONES
                         && insn->handover < HANDOVER_INDEX));
  require (walk, poison->unfolds <= facts->can_unfold
                     && poison->forks <= facts->can_fork);
  require (walk, !(poison->forks && (insn[1].traits & INSN_PINNED)));
  require (walk, !(state->unsafe & ~(poison->forks ? ZERO : 0)
                   & (insn->sensitive | (leaves ? RSP : 0))));

  bool faults = facts->address && !(facts->address & ~state->masked);
  bool is_tainted = ((insn->traits & (INSN_LOADS | INSN_OPAQUE)) && !faults
                     && !poison->unfolds)
                    || (state->unsafe & insn->inputs);
  state->unsafe &= ~(insn->written & ~insn->kept);
  state->unsafe |= is_tainted ? insn->written : 0;
  state->masked &= ~insn->written;
  if (insn->traits & INSN_BARRIER)
    fence (state);
  if (insn->control == CONTROL_CALL)
    state->unsafe = ALL_BUT_RSP;
  if (facts->clobbers || poison->handover >= HANDOVER_ONES)
    *state = (struct state){ .unsafe = state->unsafe,
                             .has_ones = state->has_ones && !facts->clobbers };
}

static void
check (struct state *state)
{
  state->is_current = state->is_zero = state->has_ones = true;
}

static void visit (struct walk *walk, size_t index, struct state state);

static void
follow_edge (struct walk *walk, size_t from, size_t to,
             const struct edge_guard *guard, struct state state)
{

  /* An update behind a fork would act on the fork's own flags.  */
  bool forks = walk->placements[from].poison.forks;
  require (walk, !(forks && guard->updates));
  if (walk->code->insns[from].control == CONTROL_BRANCH)
    predict (walk, &state, guard->updates || forks);
  if (guard->fence != FENCE_NONE)
    fence (&state);
  mask (walk, &state, guard->poison_masks, to);
  if (guard == &walk->placements[from].next
      && walk->placements[from].slides_on)
    require (walk, state.has_ones && !walk->code->poison[to].has_live_flags);
  visit (walk, to, state);
}

static void
visit (struct walk *walk, size_t index, struct state state)
{
  if (walk->seen[index][number_of (state)])
    return;
  walk->seen[index][number_of (state)] = true;
  const struct insn_facts *insn = &walk->code->insns[index];
  const struct placement *placement = &walk->placements[index];
  const struct poison_placement *poison = &placement->poison;

  if (poison->landing == LANDING_IN_PLACE)
    check (&state);
  state.is_current &= !poison->zeroes_before;
  state.is_zero |= poison->zeroes_before;
  state.has_ones |= poison->sets_ones_before;
  if (placement->before != FENCE_NONE)
    fence (&state);
  mask (walk, &state, poison->masks, index);
  execute (walk, index, &state);
  state.is_current &= !poison->zeroes_after;
  state.is_zero |= poison->zeroes_after;
  state.has_ones |= poison->sets_ones_after;
  if (poison->check != CHECK_NONE)
    check (&state);
  require (walk, !poison->check_masks || poison->check == CHECK_TAG);
  mask (walk, &state, poison->check_masks, index + 1);

  if (falls_through (insn))
    follow_edge (walk, index, index + 1, &placement->next, state);
  if (insn->target != NO_TARGET)
    follow_edge (walk, index, insn->target, &placement->taken, state);
  for (size_t i = 0; i < walk->code->count; i++)
    if (walk->code->poison[index].is_table_jump
        && (walk->code->insns[i].traits & INSN_TABLE_TARGET))
      {
        struct state there = state;
        predict (walk, &there, false);
        require (walk, there.has_ones || walk->code->insns[i].entry_unsafe
                           || !walk->code->poison[i].is_tracked_target);
        if (walk->placements[i].poison.landing == LANDING_STUB)
          check (&there);
        visit (walk, i, there);
      }
}

static bool
is_sound (const struct code *code, const struct placement *placements,
          bool is_strong)
{
  static struct walk walk;
  memset (walk.seen, 0, code->count * sizeof *walk.seen);
  walk.code = code;
  walk.placements = placements;
  walk.is_strong = is_strong;
  walk.is_violated = false;
  for (size_t i = 0; i < code->count; i++)
    if (code->insns[i].entry_unsafe)
      visit (&walk, i, (struct state){ .unsafe = ALL_BUT_RSP });
  return !walk.is_violated;
}

/* A shared stub must be right for each branch that it serves.  */
static bool
shares_stubs_rightly (const struct code *code,
                      const struct placement *placements)
{
  for (size_t i = 0; i < code->count; i++)
    {
      const struct placement *own = &placements[i];
      if (own->stub != STUB_SHARED)
        continue;
      const struct placement *owner = &placements[own->stub_home];
      if (code->insns[i].target != code->insns[own->stub_home].target
          || code->insns[i].condition != code->insns[own->stub_home].condition
          || own->taken.fence || own->taken.poison_masks
          || !owner->taken.updates || owner->taken.poison_masks
          || owner->stub == STUB_SHARED || owner->stub == STUB_IN_TARGET)
        return false;
    }
  return true;
}

static void
test_level (enum level level, uint64_t first_seed, unsigned graphs)
{
  static const struct placement nothing[MAX_INSNS];
  const struct policy policy
      = { .mode.base = level, .cfi = true, .mask = true };
  bool is_strong = level == LEVEL_SLH_STRONG;
  unsigned hardened = 0, masked = 0, faulting = 0, shared = 0, slid = 0;
  unsigned forked = 0;
  uint64_t failed_seed = 0;
  for (uint64_t start = first_seed; start < first_seed + graphs; start++)
    {
      seed = start;
      struct insn_facts insns[MAX_INSNS];
      struct poison_facts poison[MAX_INSNS];
      unsigned count = 3 + random_below (MAX_INSNS - 2);
      for (unsigned i = 1; i + 1 < count; i++)
        make_insn (&insns[i], &poison[i], count);
      insns[0] = (struct insn_facts){ .entry_unsafe = ALL_BUT_RSP,
                                      .target = NO_TARGET,
                                      .traits = INSN_PHANTOM | INSN_PINNED };
      poison[0] = (struct poison_facts){ .check = CHECK_TAG };
      insns[count - 1] = (struct insn_facts){ .control = CONTROL_RETURN,
                                              .target = NO_TARGET,
                                              .frequency = 1,
                                              .handover = HANDOVER_RETURN };
      poison[count - 1] = (struct poison_facts){ 0 };

      struct code code = { .insns = insns,
                           .count = count,
                           .prefers_size = random_below (10) == 0,
                           .poison = poison,
                           .has_ones_register = true };
      struct placement *placements = place (&code, &policy);
      if (!is_sound (&code, placements, is_strong)
          || !shares_stubs_rightly (&code, placements))
        failed_seed = start;
      hardened += !is_sound (&code, nothing, is_strong);
      for (unsigned i = 0; i < count; i++)
        {
          masked += placements[i].poison.masks != 0;
          faulting += placements[i].poison.has_masked_address;
          shared += placements[i].stub == STUB_SHARED;
          slid += placements[i].slides_on;
          forked += placements[i].poison.forks;
        }
      free (placements);
    }
  CHECK_MSG (!failed_seed, "level %d: fails with seed %llu", level,
             (unsigned long long)failed_seed);
  CHECK (hardened > graphs / 2);
  CHECK (masked && faulting && shared && slid && forked);
}

int
main (int argc, char **argv)
{
  uint64_t first_seed = argc > 1 ? strtoull (argv[1], NULL, 10) : 1;
  unsigned graphs = argc > 2 ? (unsigned)strtoul (argv[2], NULL, 10) : GRAPHS;
  test_level (LEVEL_SLH, first_seed, graphs);
  test_level (LEVEL_SLH_STRONG, first_seed, graphs);
  return unit_summary ();
}
