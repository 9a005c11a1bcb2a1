/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Places the code twice, with its arguments unsafe and with them safe.  At
   worst a need costs the caller one fence, and often it costs none.  So a
   function has needs if they save it the better part of a fence.

   Where a poison is kept, a need costs the caller a mask at worst.  There the
   needs are the arguments that the likeliest path would have to mask.  */

#include "core/place/needs.h"

#include <stdlib.h>
#include <string.h>

#include "core/place/common/cost.h"
#include "support/memory.h"

/* A kernel replaces and hooks its functions one by one as it runs.  */
bool
may_have_needs (const struct policy *policy)
{
  return policy->cfi && !policy->is_kernel
         && (rules_of (guaranteed_level (policy->mode))->liberties
             & LIBERTY_NEEDS);
}

static float
fences_run (const struct code *code, const struct placement *placements,
            const struct local_function *function)
{
  float runs = 0;
  for (size_t i = function->entry; i < function->end; i++)
    {
      const struct insn_facts *insn = &code->insns[i];
      if (placements[i].before != FENCE_NONE)
        runs += insn->frequency;
      if (placements[i].next.fence != FENCE_NONE)
        runs += next_frequency (insn);
      if (placements[i].taken.fence != FENCE_NONE)
        runs += insn->taken_frequency;
    }
  return runs;
}

static struct placement *
place_with_safe_arguments (struct code code, const struct policy *policy,
                           const struct local_function *functions,
                           size_t count)
{
  struct insn_facts *insns = allocate (code.count, sizeof *insns);
  code.insns = memcpy (insns, code.insns, code.count * sizeof *insns);
  for (size_t i = 0; i < count; i++)
    insns[functions[i].entry].entry_unsafe &= ~functions[i].arguments;
  struct placement *placements = place (&code, policy);
  free (insns);
  return placements;
}

/* The arguments that the values in CELLS come from, by ORIGINS.  */
static cell_set
origin_of (const cell_set *origins, cell_set cells)
{
  cell_set arguments = 0;
  for (; cells; cells &= cells - 1)
    arguments |= origins[__builtin_ctzll (cells)];
  return arguments;
}

/* The path only goes forward, so it ends.  Beyond a call all is unsafe again.
 */
static cell_set
masked_on_likeliest_path (const struct code *code,
                          const struct local_function *function)
{
  cell_set origins[64] = { 0 }, needs = 0;
  for (enum cell cell = 0; cell < CELL_CARRY; cell++)
    origins[cell] = function->arguments & CELL_BIT (cell);
  for (size_t i = function->entry; i < function->end;)
    {
      const struct insn_facts *insn = &code->insns[i];
      needs |= origin_of (origins, insn->sensitive);
      cell_set inputs = insn->traits & INSN_LOADS
                            ? 0
                            : origin_of (origins, insn->inputs | insn->kept);
      for (cell_set rest = insn->written; rest; rest &= rest - 1)
        origins[__builtin_ctzll (rest)] = inputs;

      if (insn->control == CONTROL_NEXT
          || (insn->control == CONTROL_BRANCH
              && (insn->target <= i
                  || insn->taken_frequency <= next_frequency (insn))))
        i++;
      else if (insn->target > i)
        i = insn->target; /* NO_TARGET, as of a call, is past the end.  */
      else
        break;
    }
  return needs;
}

void
choose_needs (const struct code *code, const struct policy *policy,
              struct local_function *functions, size_t count)
{
  for (size_t i = 0; code->poison && i < count; i++)
    functions[i].needs = masked_on_likeliest_path (code, &functions[i]);
  if (!count || is_poison_level (policy->mode.base))
    return;
  struct placement *alone = place (code, policy);
  struct placement *helped
      = place_with_safe_arguments (*code, policy, functions, count);
  for (size_t i = 0; i < count; i++)
    {
      struct local_function *function = &functions[i];
      float saved = fences_run (code, alone, function)
                    - fences_run (code, helped, function);
      function->needs
          = saved >= FENCES_PER_NEEDY_CALL
                ? helped[function->entry].needed & function->arguments
                : 0;
    }
  free (alone);
  free (helped);
}
