/* SPDX-License-Identifier: GPL-3.0-or-later */
/* GNU as's -mlfence-after-load fences each load and nothing else, so such a
   function uses its arguments as they come.  This file finds those functions
   and works out which registers each needs safe.

   Nothing here has to be right for a pass to be right.  The forward analysis
   takes only these registers for safe at the entry, and holds every call to
   them.  */

#include "calls/backward.h"
#include "rules/stages.h"

#include <stdlib.h>

/* GNU as overlooks a few loads, which are then findings.  */
#define FENCED_PER_UNFENCED 4

static bool
is_followed_by_lfence (const Program *program, const Insn *insn)
{
  return node (program, node_at (program, insn_end (insn)))->insn.kind
         == INSN_LFENCE;
}

/* Returns the number of loads that show the style.  Sets *IS_SHOWN if one
   does, or a return.  */
static size_t
find_style (const Program *program, Function *function, bool *is_shown)
{
  bool returns = false;
  size_t fenced = 0, unfenced = 0;
  bool is_after_lfence = false;
  if (function->claim || rules_of (function)->edges_are_unsafe
      || uses_poison (function) || !function->cfi)
    return 0;
  FOR_EACH_NODE_OF (id, program, function)
    {
      const Insn *insn = &node (program, id)->insn;
      if ((is_return (insn) && !is_after_lfence)
          || (effects_of (insn)->is_fused && is_indirect (insn)))
        return 0;
      is_after_lfence = insn->kind == INSN_LFENCE;
      returns |= is_return (insn);
      if (!effects_of (insn)->accesses_memory || !effects_of (insn)->results
          || !(effects_of (insn)->sources & SOURCE_LOAD) || is_return (insn)
          || insn->kind == INSN_TOUCH_SLOT || insn->kind == INSN_INVERT_SLOT)
        continue;
      if (is_followed_by_lfence (program, insn))
        fenced++;
      else
        unfenced++;
    }
  function->is_load_fenced
      = function->has_code && fenced >= FENCED_PER_UNFENCED * unfenced;
  *is_shown |= function->is_load_fenced && (fenced || returns);
  return fenced;
}

typedef struct
{
  const Program *program;
  /* A function with no load and no return fits any style.  Unless another in
     its file shows this one, it only passes on what its callees need.  */
  bool is_shown;
} Style;

static RegSet
needed_before (const void *context, NodeId id, RegSet after, RegSet callee)
{
  const Style *style = context;
  const Program *program = style->program;
  const Insn *insn = &node (program, id)->insn;
  const Effects *effects = effects_of (insn);
  if (!function_of (program, id)->is_load_fenced || is_barrier (insn))
    return 0;
  RegSet needs = style->is_shown ? effects->address | effects->operands : 0;
  if (reaches_callee (program, id))
    needs |= callee | callee_summary (program, id).needs;
  /* The callee's return is fenced.  A call to a label is a jump.  */
  if (is_call (insn)
      && function_at (program, insn->target) != function_of (program, id))
    after = 0;
  if (after & effects->results && !effects->sources)
    needs |= effects->inputs;
  return (needs | (after & ~effects->replaced)) & ALL_BUT_SP;
}

/* Marks the entries that code of another function calls.  */
static bool
mark_callees (Program *program)
{
  bool calls_pointer = false;
  FOR_EACH_NODE (id, program)
    if (reaches_callee (program, id))
      {
        uint64_t address = callee_address (program, id);
        NodeId callee = node_at (program, address);
        calls_pointer |= !address;
        if (callee
            && function_of (program, callee) != function_of (program, id))
          node (program, callee)->is_called = true;
      }
  return calls_pointer;
}

static bool
is_exported (const Image *image, uint64_t address)
{
  for (size_t i = COUNT_UP_TO (image->symbols, address);
       i && image->symbols.items[i - 1].address == address; i--)
    if (image->symbols.items[i - 1].is_exported)
      return true;
  return false;
}

/* With no caller in sight, nothing shows that the callers comply.  But beside
   such code that is in use, a function which no other file can name has no
   callers other than those in sight.  */
static bool
may_rely_on_callers (const Program *program, const Node *entry)
{
  const Image *image = &program->image;
  if (image->type != ET_REL && entry->insn.address == image->entry)
    return false;
  return entry->is_called
         || (program->has_load_fenced_callee
             && (entry->is_held || !is_exported (image, entry->insn.address)));
}

static void
add_summaries (Program *program, const RegSet *needs)
{
  FOR_EACH_NODE (id, program)
    {
      const Node *entry = node (program, id);
      Function *function = &program->functions.items[entry->function];
      if (!needs[id] || entry->entry != ENTRY_FUNCTION
          || !may_rely_on_callers (program, entry))
        continue;
      PUSH (program->summaries,
            (Summary){ entry->insn.address, needs[id], 0 });
      function->needs |= needs[id];
      function->has_outside_callers
          |= is_exported (&program->image, entry->insn.address);
      if (entry->is_held)
        program->held.needs |= needs[id];
    }
  SORT (program->summaries);
}

void
find_needs (Program *program)
{
  size_t *loads = allocate_zeroed (program->functions.count, sizeof *loads);
  bool has_any = false;
  Style style = { program, false };
  FOR_EACH (function, program->functions)
    {
      loads[function - program->functions.items]
          = find_style (program, function, &style.is_shown);
      has_any |= function->is_load_fenced;
    }
  if (has_any)
    {
      RegSet *needs
          = solve_backward (program, &(Backward){ needed_before, &style });
      bool calls_pointer = mark_callees (program);
      FOR_EACH_NODE (id, program)
        {
          const Node *entry = node (program, id);
          if (entry->entry == ENTRY_FUNCTION
              && function_of (program, id)->is_load_fenced
              && loads[entry->function])
            program->has_load_fenced_callee
                |= entry->is_called || (entry->is_held && calls_pointer);
        }
      add_summaries (program, needs);
      free (needs);
    }
  free (loads);
}
