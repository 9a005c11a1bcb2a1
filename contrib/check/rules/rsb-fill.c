/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The RSB fill of doc/rsb.md.  It is complete at an lfence that comes after
   enough units, with the stack pointer back where it was.  */

#include "calls/summary.h"
#include "patch/thunks.h"
#include "rules/stages.h"

#include <stdlib.h>

/* Ample for the test of the variable behind a patchable area.  */
#define LONGEST_PREAMBLE 0x11000

/* Of the macros for assembly.  */
#define SPAN_DEPTH 32

typedef struct
{
  NodeId id;
  unsigned units;
  int64_t stack; /* The stack pointer, relative to the entry.  */
} Step;

typedef struct
{
  Step step;
  uint32_t walk;
} Visit;

typedef struct
{
  const Program *program;
  Visit *visits; /* For each node.  */
  uint32_t walk;
  const Span *span; /* That no path may leave early, or null.  */
  VECTOR (Step) pending;
} Walker;

static bool
leaves (const Program *program, NodeId id)
{
  const Insn *insn = &node (program, id)->insn;
  return (is_call (insn) && !is_rsb_unit (program, id)) || is_return (insn)
         || insn->kind == INSN_EXIT || insn->kind == INSN_INDIRECT_JUMP
         || is_tail_call (program, id);
}

/* Runs the node of STEP.  False if that has no place in a fill.  */
static bool
advance (const Program *program, Step *step)
{
  int64_t change;
  if (node (program, step->id)->insn.kind == INSN_NOP)
    return true;
  if (leaves (program, step->id)
      || !stack_change (&program->image,
                        node (program, step->id)->insn.address, &change))
    return false;
  step->stack += change;
  step->units += is_rsb_unit (program, step->id);
  return true;
}

static Step
moved_to (Step step, NodeId id)
{
  step.id = id;
  return step;
}

static bool
is_within (const Span *span, const Insn *insn)
{
  return !span
         || (insn->address >= span->address && insn->address < span->end);
}

/* The node at which a path from FIRST goes wrong, or zero if they all
   complete a fill of DEPTH units.  */
static NodeId
find_failure (Walker *walker, Step first, unsigned depth)
{
  const Program *program = walker->program;
  bool is_completed = false;
  walker->walk++;
  walker->pending.count = 0;
  PUSH (walker->pending, first);
  while (walker->pending.count)
    {
      Step step = POP (walker->pending);
      Visit *visit = &walker->visits[step.id];
      if (visit->walk == walker->walk)
        {
          if (step.units < visit->step.units
              || step.stack != visit->step.stack)
            return step.id;
          continue;
        }
      *visit = (Visit){ step, walker->walk };
      if (!is_within (walker->span, &node (program, step.id)->insn))
        return step.id;
      if (node (program, step.id)->insn.kind == INSN_LFENCE
          && step.units >= depth && step.stack == 0)
        is_completed = true;
      else if (!advance (program, &step))
        return step.id;
      else
        FOR_EACH_EDGE_OUT (edge, program, step.id)
          PUSH (walker->pending, moved_to (step, edge->to));
    }
  return is_completed ? 0 : first.id;
}

/* The call of -mfentry comes before everything that has an effect.  */
static NodeId
skip_profiler_call (const Program *program, NodeId entry)
{
  NodeId id = entry;
  for (int i = 0; i < LONGEST_PREAMBLE; i++)
    {
      /* A kernel patches that call into a nop, and back.  */
      id = original_of (program, id);
      const Insn *insn = &node (program, id)->insn;
      NodeId next = only_edge_out (program, id).to;
      if (!next || is_rsb_unit (program, id))
        break;
      if (is_call (insn))
        return is_tracer (&program->image, callee_address (program, id))
                   ? next
                   : entry;
      if (effects_of (insn)->results || effects_of (insn)->accesses_memory)
        break;
      id = next;
    }
  return entry;
}

/* One edge of the first conditional jump must fill, and the other fence.  */
static NodeId
find_optional_failure (Walker *walker, Step step, unsigned depth)
{
  const Program *program = walker->program;
  for (int i = 0; node (program, step.id)->insn.kind != INSN_BRANCH; i++)
    {
      NodeId next = only_edge_out (program, step.id).to;
      if (!next || i == LONGEST_PREAMBLE || !advance (program, &step))
        return step.id;
      step.id = next;
    }
  const Edge *taken
      = &program->edges.items[node (program, step.id)->first_out];
  const Edge *not_taken = &program->edges.items[taken->next_out];
  if (!not_taken->to)
    return step.id;

  step.units = 0;
  Step fill = moved_to (step, taken->to),
       skip = moved_to (step, not_taken->to);
  if (!find_failure (walker, fill, depth))
    return find_failure (walker, skip, 0);
  NodeId failure = find_failure (walker, skip, depth);
  return failure ? failure : find_failure (walker, fill, 0);
}

static void
check_fill (Program *program, Walker *walker, const Function *function)
{
  NodeId entry = node_at (program, function->address);
  Step first = { .id = skip_profiler_call (program, entry) };
  unsigned depth = function->claim->rsb_depth ? function->claim->rsb_depth : 1;
  NodeId failure = find_failure (walker, first, depth);
  if (failure && claims (function, CLAIM_RSB_FILL_OPTIONAL))
    failure = find_optional_failure (walker, first, depth);
  if (failure)
    add_finding (program, function_of (program, failure),
                 node (program, failure)->insn.address, FINDING_NO_RSB_FILL);
}

static void
report_span (Program *program, const Function *function, const Span *span)
{
  add_finding (program, function, span->address,
               span->kind == SPAN_RSB_FILL ? FINDING_NO_RSB_FILL
                                           : FINDING_NO_RSB_GUARD);
}

/* A guard is a fill of one unit.  A span in a replacement has a node for each
   site, and one in a site is a claim for the original alone.  */
static void
check_spans (Program *program, Walker *walker)
{
  const Record *record = &program->record;
  bool *is_seen = allocate_zeroed (record->rsb_sequences.count, sizeof (bool));
  FOR_EACH_NODE (id, program)
    {
      const Node *first = node (program, id);
      if (!first->insn.length
          || (first->is_patched_in && !first->is_replacement))
        continue;
      for (size_t i = COUNT_UP_TO (record->rsb_sequences, first->insn.address);
           i
           && record->rsb_sequences.items[i - 1].address
                  == first->insn.address;
           i--)
        {
          const Span *span = walker->span
              = &record->rsb_sequences.items[i - 1];
          is_seen[i - 1] = true;
          if (find_failure (walker, (Step){ .id = id },
                            span->kind == SPAN_RSB_FILL ? SPAN_DEPTH : 1))
            report_span (program, function_of (program, id), span);
        }
    }
  FOR_EACH (span, record->rsb_sequences)
    if (!is_seen[span - record->rsb_sequences.items])
      report_span (program, function_at (program, span->address), span);
  free (is_seen);
}

static Walker *
prepared (Walker *walker)
{
  if (!walker->visits)
    walker->visits
        = allocate_zeroed (walker->program->nodes.count, sizeof (Visit));
  return walker;
}

void
check_rsb_fills (Program *program)
{
  Walker walker = { .program = program };
  FOR_EACH (function, program->functions)
    if (claims (function, CLAIM_RSB_FILL)
        && node_at (program, function->address))
      check_fill (program, prepared (&walker), function);
  if (program->record.rsb_sequences.count)
    check_spans (program, prepared (&walker));
  free (walker.visits);
  free (walker.pending.items);
}
