/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Spreads what is not constant from the entries, the loads and the calls.  A
   set only grows, so the time is linear.  */

#include "core/place/common/constants.h"

#include <stdlib.h>

#include "support/memory.h"

struct search
{
  const struct code *code;
  const bool *frameless;
  cell_set *varying; /* Ahead of each instruction.  */
  bool *is_pending;
  size_t *pending;
  size_t pending_count;
};

static cell_set
varying_after (const struct search *search, size_t index)
{
  const struct insn_facts *insn = &search->code->insns[index];
  cell_set varying = search->varying[index];

  /* A callee in assembly may change any register, and so may the steps of a
     split instruction.  */
  if (insn->control == CONTROL_CALL || (insn->traits & INSN_SPLITS))
    return ALL_CELLS;

  cell_set inputs = insn->inputs & ALL_BUT_RSP;
  if (!search->frameless[index])
    inputs &= ~CELL_BIT (CELL_RBP);
  if (!(insn->traits & INSN_ARITHMETIC) || (varying & inputs))
    return varying | insn->written;
  return varying & ~(insn->written & ~insn->kept & GENERAL_CELLS);
}

static void
add (struct search *search, size_t index, cell_set varying)
{
  if (index >= search->code->count || !(varying & ~search->varying[index]))
    return;
  search->varying[index] |= varying;
  if (!search->is_pending[index])
    search->pending[search->pending_count++] = index;
  search->is_pending[index] = true;
}

static void
spread (struct search *search)
{
  while (search->pending_count)
    {
      size_t index = search->pending[--search->pending_count];
      const struct insn_facts *insn = &search->code->insns[index];
      cell_set varying = varying_after (search, index);
      search->is_pending[index] = false;
      if (has_local_target (insn))
        add (search, insn->target, varying);
      if (falls_through (insn))
        add (search, index + 1, varying);
    }
}

cell_set *
find_constants (const struct placer *placer, const bool *frameless)
{
  const struct code *code = placer->code;
  cell_set *constants = allocate (code->count, sizeof *constants);

  /* On a wrong path a counter runs past its bound, so a store through it may
     write the return address.  Only a fenced return is proof against that.  */
  if (!(placer->rules->liberties & LIBERTY_CONSTANTS) || !placer->policy->cfi
      || code->has_unseen_edges)
    return constants;

  struct search search = { code,
                           frameless,
                           allocate (code->count, sizeof (cell_set)),
                           allocate (code->count, sizeof (bool)),
                           allocate (code->count, sizeof (size_t)),
                           0 };
  for (size_t i = 0; i < code->count; i++)
    if (i == 0 || placer->in_edges[i].from_outside
        || placer->in_edges[i].is_unreached
        || (code->insns[i].traits & INSN_RUN_INTO))
      add (&search, i, ALL_CELLS);
  spread (&search);
  for (size_t i = 0; i < code->count; i++)
    constants[i] = ~varying_after (&search, i);
  free (search.varying);
  free (search.is_pending);
  free (search.pending);
  return constants;
}
