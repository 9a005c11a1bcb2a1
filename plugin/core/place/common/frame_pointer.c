/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Marks all that can be reached from an entry, or from a write to %rbp,
   without passing the prologue's mov.  */

#include "core/place/common/frame_pointer.h"

#include <stdlib.h>

#include "support/memory.h"

struct search
{
  const struct code *code;
  bool *frameless;
  size_t *pending;
  size_t pending_count;
};

static void
mark (struct search *search, size_t index)
{
  if (index >= search->code->count || search->frameless[index])
    return;
  search->frameless[index] = true;
  search->pending[search->pending_count++] = index;
}

static void
mark_successors (struct search *search, size_t index)
{
  const struct insn_facts *insn = &search->code->insns[index];
  if (insn->traits & INSN_SETS_FRAME_POINTER)
    return;
  if (falls_through (insn))
    mark (search, index + 1);
  if (has_local_target (insn))
    mark (search, insn->target);
}

bool *
find_frameless (const struct placer *placer)
{
  const struct code *code = placer->code;
  struct search search = { code, allocate (code->count, sizeof (bool)),
                           allocate (code->count, sizeof (size_t)), 0 };
  for (size_t i = 0; i < code->count; i++)
    {
      if (placer->in_edges[i].from_outside || i == 0
          || placer->in_edges[i].is_unreached)
        mark (&search, i);
      if (code->insns[i].written & CELL_BIT (CELL_RBP))
        mark_successors (&search, i);
    }
  while (search.pending_count)
    mark_successors (&search, search.pending[--search.pending_count]);
  free (search.pending);
  return search.frameless;
}
