/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Places the code twice, with its arguments unsafe and with them safe.  At
   worst a need costs the caller one fence, and often it costs none.  So a
   function has needs if they save it the better part of a fence.  */

#include "core/place/needs.h"

#include <stdlib.h>
#include <string.h>

#include "core/place/cost.h"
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

void
choose_needs (const struct code *code, const struct policy *policy,
              struct local_function *functions, size_t count)
{
  if (!count)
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
