/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Holds each direct call to where its callee returns.  That is nearly always
   the next instruction, but a routine may step over its arguments:

        call    show            # the record states that it does not return
   here .long   message
        ...                     # so this is reached, with nothing known

   show:
        ...
        addq    $4, (%rsp)
        ret  */

#include "indirect/resolver.h"

#include <stdlib.h>

#define MOST_STEPS 4

struct Returns
{
  bool is_plain; /* It may go to the return address itself.  */
  bool has_unseen_caller;
  uint8_t step_count;
  int32_t steps[MOST_STEPS]; /* What else it may add to that.  */
  NodeId stepper;            /* A node that does so.  */
};

static Returns *
returns_of (const Resolver *resolver, NodeId id)
{
  return &resolver->returns[node (resolver->program, id)->function];
}

void
begin_returns (Resolver *resolver)
{
  resolver->returns = allocate_zeroed (resolver->program->functions.count,
                                       sizeof *resolver->returns);
}

bool
note_return (Resolver *resolver, NodeId id, const Term *term)
{
  Returns *returns = returns_of (resolver, term->table ? term->table : id);
  int64_t step = resolver->program->image.long_mode ? (int64_t)term->base
                                                    : (int32_t)term->base;
  returns->is_plain |= !step;
  for (unsigned i = 0; i < returns->step_count; i++)
    if (returns->steps[i] == step)
      return true;
  if (!step || step != (int32_t)step || returns->step_count == MOST_STEPS)
    return !step;
  returns->steps[returns->step_count++] = step;
  returns->stepper = id;
  return true;
}

typedef struct
{
  uint64_t callee; /* These two are indices of functions.  */
  uint32_t caller;
} TailCall;

/* A function also returns wherever those do that it jumps or runs into.  */
static void
follow_tail_calls (Resolver *resolver)
{
  const Program *program = resolver->program;
  VECTOR (TailCall) calls = { 0 };
  VECTOR (uint32_t) pending = { 0 };
  FOR_EACH_NODE (id, program)
    {
      const Node *current = node (program, id);
      const Insn *insn = &current->insn;
      returns_of (resolver, id)->has_unseen_caller |= current->is_held;
      if (!insn->length || current->is_padding || !is_tail_call (program, id))
        continue;
      NodeId callee = node_at (
          program, is_direct_jump (insn) && is_entry (program, insn->target)
                       ? insn->target
                       : insn_end (insn));
      if (!callee
          || function_of (program, callee) == function_of (program, id))
        continue;
      returns_of (resolver, callee)->has_unseen_caller = true;
      PUSH (calls,
            (TailCall){ node (program, callee)->function, current->function });
    }
  SORT (calls);
  for (uint32_t i = 0; i < program->functions.count; i++)
    if (resolver->returns[i].is_plain)
      PUSH (pending, i);
  while (pending.count)
    {
      uint32_t callee = POP (pending);
      for (size_t i = COUNT_UP_TO (calls, callee);
           i && calls.items[i - 1].callee == callee; i--)
        if (!resolver->returns[calls.items[i - 1].caller].is_plain)
          {
            resolver->returns[calls.items[i - 1].caller].is_plain = true;
            PUSH (pending, calls.items[i - 1].caller);
          }
    }
  free (calls.items);
  free (pending.items);
}

static void
link_call (Resolver *resolver, NodeId call, NodeId callee)
{
  Program *program = resolver->program;
  const Returns *returns = returns_of (resolver, callee);
  uint64_t site = insn_end (&node (program, call)->insn);
  if (returns->is_plain && is_call_before_data (program, call))
    report_node (program, call, FINDING_RUNS_INTO_DATA);
  for (unsigned i = 0; i < returns->step_count; i++)
    {
      NodeId next = node_at (program, site + returns->steps[i]);
      if (!next)
        report_node (program, returns->stepper, FINDING_UNKNOWN_TARGET);
      else if (node (program, next)->entry == ENTRY_FUNCTION)
        node (program, next)->is_held = true;
      else
        mark_entry (program, next, ENTRY_INDIRECT);
    }
}

void
link_returns (Resolver *resolver)
{
  Program *program = resolver->program;
  follow_tail_calls (resolver);
  FOR_EACH_NODE (id, program)
    {
      NodeId callee = node (program, id)->insn.kind == INSN_CALL
                          ? direct_target (program, id)
                          : 0;
      if (node (program, callee)->entry == ENTRY_FUNCTION)
        link_call (resolver, id, callee);
    }
  FOR_EACH (function, program->functions)
    {
      const Returns *returns
          = &resolver->returns[function - program->functions.items];
      if (returns->step_count
          && (returns->has_unseen_caller || function->is_global))
        report_node (program, returns->stepper, FINDING_UNKNOWN_TARGET);
    }
}
