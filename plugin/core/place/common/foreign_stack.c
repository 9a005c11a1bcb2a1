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

#include <stdlib.h>

#include "support/memory.h"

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

struct search
{
  const struct code *code;
  bool *is_marked;
  size_t *pending;
  size_t pending_count;
};

static void
mark (struct search *search, size_t index)
{
  if (index >= search->code->count || search->is_marked[index]
      || writes_stack (&search->code->insns[index]))
    return;
  search->is_marked[index] = true;
  search->pending[search->pending_count++] = index;
}

/* Go back from the switches that SEARCH holds.  */
static void
mark_ways_to_switches (const struct placer *placer, struct search *search)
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
  while (search->pending_count)
    {
      size_t index = search->pending[--search->pending_count];
      if (is_fallen_into (placer, index))
        mark (search, index - 1);
      for (size_t i = first_jump[index]; i; i = next_jump[i - 1])
        mark (search, i - 1);
    }
  free (first_jump);
  free (next_jump);
}

bool *
find_foreign_stack (const struct placer *placer)
{
  const struct code *code = placer->code;
  struct search search = { code, allocate (code->count, sizeof (bool)),
                           allocate (code->count, sizeof (size_t)), 0 };
  for (size_t i = 0; i < code->count; i++)
    if (code->insns[i].traits & INSN_SWITCHES_STACK)
      mark (&search, i);
  if (search.pending_count)
    {
      mark_ways_to_switches (placer, &search);
      bool *leads_to_switch = search.is_marked;
      search.is_marked = allocate (code->count, sizeof (bool));
      for (size_t i = 0; i < code->count; i++)
        if (leads_to_switch[i]
            && (i == 0 || placer->in_edges[i].from_outside
                || placer->in_edges[i].is_unreached))
          mark (&search, i);
      while (search.pending_count)
        {
          size_t index = search.pending[--search.pending_count];
          const struct insn_facts *insn = &code->insns[index];
          if (has_local_target (insn))
            mark (&search, insn->target);
          if (falls_through (insn) && index + 1 < code->count
              && (!(insn->traits & INSN_SWITCHES_STACK)
                  || leads_to_switch[index + 1]))
            mark (&search, index + 1);
        }
      free (leads_to_switch);
    }
  free (search.pending);
  return search.is_marked;
}
