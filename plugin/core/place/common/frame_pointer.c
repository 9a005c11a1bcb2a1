/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Marks all that can be reached from an entry, or from a write to %rbp,
   without passing the prologue's mov.  */

#include "core/place/common/frame_pointer.h"

#include "core/place/common/worklist.h"

static void
add_successors (struct worklist *list, const struct code *code, size_t index)
{
  const struct insn_facts *insn = &code->insns[index];
  if (insn->traits & INSN_SETS_FRAME_POINTER)
    return;
  if (falls_through (insn))
    worklist_add (list, index + 1);
  if (has_local_target (insn))
    worklist_add (list, insn->target);
}

bool *
find_frameless (const struct placer *placer)
{
  const struct code *code = placer->code;
  struct worklist list = new_worklist (code->count);
  for (size_t i = 0; i < code->count; i++)
    {
      if (placer->in_edges[i].from_outside || i == 0
          || placer->in_edges[i].is_unreached)
        worklist_add (&list, i);
      if (code->insns[i].written & CELL_BIT (CELL_RBP))
        add_successors (&list, code, i);
    }
  while (list.pending_count)
    add_successors (&list, code, worklist_take (&list));
  return worklist_finish (&list);
}
