/* SPDX-License-Identifier: GPL-3.0-or-later */
/* An enclave or a kernel is entered with the stack pointer of the other side,
   and switches to a stack of its own before it pushes anything:

       gate:   test   %rax, %rax          The branch runs on a foreign stack,
               jnz    1f                  so a mask would put the caller's
               lea    -4096(%rbx), %rax   choice into %rax, and from there
       1:      xchg   %rax, %rsp          into %rsp.

   Code that writes to its stack first has trusted it already.  So the stack is
   foreign from each entry that can reach a switch without such a write, up to
   the first write or the last switch.  */

#include "core/place/common/foreign_stack.h"

#include "core/place/common/worklist.h"

/* The facts of unknown code and of patch sites say what may happen, and this
   asks what surely does.  */
static bool
writes_stack (const struct insn_facts *insn)
{
  if (insn->control == CONTROL_CALL)
    return true;
  return (insn->traits & (INSN_STORES | INSN_OPAQUE)) == INSN_STORES
         && (insn->sensitive & CELL_BIT (CELL_RSP))
         && insn->sensitive != ALL_CELLS;
}

/* Both searches stop at a write to the stack.  */
static void
visit (struct worklist *list, const struct code *code, size_t index)
{
  if (index < code->count && !writes_stack (&code->insns[index]))
    worklist_add (list, index);
}

/* Go back from the switches that LIST holds.  */
static void
visit_ways_to_switches (struct worklist *list, const struct placer *placer)
{
  const struct code *code = placer->code;

  /* The jumps to each instruction, as a list that counts from 1.  */
  size_t *first_jump = allocate (code->count, sizeof *first_jump);
  size_t *next_jump = allocate (code->count, sizeof *next_jump);
  for (size_t i = 0; i < code->count; i++)
    if (has_local_target (&code->insns[i]))
      {
        next_jump[i] = first_jump[code->insns[i].target];
        first_jump[code->insns[i].target] = i + 1;
      }
  while (list->pending_count)
    {
      size_t index = worklist_take (list);
      if (is_fallen_into (placer, index))
        visit (list, code, index - 1);
      for (size_t i = first_jump[index]; i; i = next_jump[i - 1])
        visit (list, code, i - 1);
    }
  free (first_jump);
  free (next_jump);
}

/* For each instruction, whether it reaches a switch before any write.  */
static bool *
find_ways_to_switches (const struct placer *placer)
{
  const struct code *code = placer->code;
  struct worklist list = new_worklist (code->count);
  for (size_t i = 0; i < code->count; i++)
    if (code->insns[i].traits & INSN_SWITCHES_STACK)
      visit (&list, code, i);
  if (list.pending_count)
    visit_ways_to_switches (&list, placer);
  return worklist_finish (&list);
}

bool *
find_foreign_stack (const struct placer *placer)
{
  const struct code *code = placer->code;
  bool *leads_to_switch = find_ways_to_switches (placer);
  struct worklist list = new_worklist (code->count);
  for (size_t i = 0; i < code->count; i++)
    if (leads_to_switch[i]
        && (i == 0 || placer->in_edges[i].from_outside
            || placer->in_edges[i].is_unreached))
      visit (&list, code, i);
  while (list.pending_count)
    {
      size_t index = worklist_take (&list);
      const struct insn_facts *insn = &code->insns[index];
      if (has_local_target (insn))
        visit (&list, code, insn->target);
      if (falls_through (insn) && index + 1 < code->count
          && (!(insn->traits & INSN_SWITCHES_STACK)
              || leads_to_switch[index + 1]))
        visit (&list, code, index + 1);
    }
  free (leads_to_switch);
  return worklist_finish (&list);
}
