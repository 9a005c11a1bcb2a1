/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The forward dataflow analysis: a worklist carries the unsafe set along the
 * edges until nothing changes.  */

#include "rules/flow.h"

#include "calls/local.h"
#include "calls/summary.h"

#include <stdlib.h>

typedef VECTOR (NodeId) Queue;

/* Rules 6 and 7.  A call that is run past leaves unsafe what was so BEFORE. */
static RegSet
unsafe_after_call (const Function *function, RegSet before)
{
  if (!(rules_of (function)->guards & GUARD_FENCED_RETURN) || !function->cfi)
    return ALL_BUT_SP;
  return has_property (function, PROPERTY_STRAIGHT_LINE) ? before & ALL_BUT_SP
                                                         : 0;
}

State
state_on_entry (const Program *program, NodeId id)
{
  State state
      = { .unsafe = ALL_BUT_SP, .facts = FACT_SAFE_MXCSR, .is_reached = true };
  switch (node (program, id)->entry)
    {
    case ENTRY_NONE:
      return (State){ .constants = GENERAL_REGS, .facts = ALL_FACTS };
    case ENTRY_LANDING_PAD:
      /* The unwinder restores %rbp, so the edges to the pad decide.  */
      state.facts |= FACT_FRAME_POINTER;
      break;
    case ENTRY_FUNCTION:
      if (function_of (program, id)->needs)
        state.unsafe
            &= ~summary_at (program, node (program, id)->insn.address).needs;
      break;
    default:
      break;
    }
  return state;
}

static uint8_t
facts_after (const Insn *insn, uint8_t facts)
{
  uint8_t frame = facts & FACT_FRAME_POINTER;
  switch (insn->kind)
    {
    case INSN_NOP:
      return facts;
    case INSN_LFENCE:
      return facts | FACT_AFTER_LFENCE;
    case INSN_TOUCH_SLOT:
      return frame
             | (facts & FACT_SLOT_INVERTED ? FACT_SLOT_INVERTED
                                           : FACT_SLOT_TOUCHED);
    case INSN_INVERT_SLOT:
      return frame
             | (facts & FACT_SLOT_INVERTED ? FACT_SLOT_TOUCHED
                                           : FACT_SLOT_INVERTED);
      /* It leaves the true frame, or an address that faults.  */
    case INSN_POISON_MASK:
      return frame;
    case INSN_SET_FRAME:
      return FACT_FRAME_POINTER;
    default:
      return effects_of (insn)->results & REG_BIT (REGNO_BP) ? 0 : frame;
    }
}

static RegSet
stack_registers (State state)
{
  return REG_BIT (REGNO_SP)
         | (state.facts & FACT_FRAME_POINTER ? REG_BIT (REGNO_BP) : 0);
}

static uint16_t
constants_after (const Function *function, const Insn *insn, State state)
{
  const Effects *effects = effects_of (insn);
  if (!(rules_of (function)->guards & GUARD_MASK)
      || !is_built_with_cfi (function))
    return 0;
  if (!effects->is_arithmetic
      || effects->inputs & ~(state.constants | stack_registers (state)))
    return state.constants & ~effects->results;
  return state.constants | (effects->replaced & ALL_BUT_SP);
}

/* Rules 2 to 4.  */
State
state_after (const Program *program, NodeId id, State state)
{
  const Insn *insn = &node (program, id)->insn;
  const Effects *effects = effects_of (insn);
  bool is_source
      = effects->sources & rules_of (function_of (program, id))->sources;
  bool taints = is_source || state.unsafe & effects->inputs;
  state.unsafe &= ~effects->replaced;
  if (taints)
    state.unsafe |= effects->results;
  if (is_source || effects->accesses_memory)
    state.unsafe |= REG_BIT (REGNO_PATH);
  if (is_barrier (insn))
    state.unsafe = 0;
  state.constants = constants_after (function_of (program, id), insn, state);
  bool has_safe_mxcsr
      = is_barrier (insn)
        || (state.facts & FACT_SAFE_MXCSR && !effects->loads_mxcsr);
  state.facts = facts_after (insn, state.facts)
                | (has_safe_mxcsr ? FACT_SAFE_MXCSR : 0);
  return state;
}

/* Rules 8 and 9.  */
static State
state_after_prediction (State state, RegSet masked)
{
  if (masked & REG_BIT (REGNO_BP))
    state.facts &= ~FACT_FRAME_POINTER;
  state.constants &= ~masked;
  RegSet spared = stack_registers (state) | state.constants;
  if (!(state.unsafe & REG_BIT (REGNO_SP)))
    spared |= masked;
  state.unsafe |= ~spared;
  return state;
}

State
state_across (const Program *program, const Edge *edge, State state)
{
  const Function *from = function_of (program, edge->from);
  const Function *to = function_of (program, edge->to);
  switch (edge->kind)
    {
    case EDGE_NEXT:
      break;
    case EDGE_JUMP:
      /* Padding that is jumped over does no more than padding that is run.  */
      if (!node (program, edge->from)->is_padding)
        state.unsafe |= REG_BIT (REGNO_PATH);
      break;
    case EDGE_PREDICTED:
      if (rules_of (from)->edges_are_unsafe)
        state = state_after_prediction (state, edge->masked);
      if (rules_of (from)->edges_are_unsafe && edge->is_foreign)
        state.unsafe |= ALL_BUT_SP | REG_BIT (REGNO_SP);
      break;
    case EDGE_RETURN:
      state.unsafe = unsafe_after_call (from, state.unsafe)
                     | callee_summary (program, edge->from).leaves_unsafe;
      state.constants = 0;
      break;
    case EDGE_UNWIND:
      state.unsafe = 0;
      break;
    }
  /* Another function's %rbp may be unsafe, but does not unmake this one's
     frame.  */
  if (edge->falls_off)
    state.facts |= FACT_FRAME_POINTER;
  /* Code that is held to less cannot vouch for a register.  */
  if (!level_covers (from->level, to->level))
    state.unsafe |= ALL_BUT_SP;
  return state;
}

/* Queues the node if INCOMING changes the state before it.  */
static void
join (State *states, Queue *queue, NodeId id, State incoming)
{
  State *state = &states[id], old = *state;
  state->unsafe |= incoming.unsafe;
  state->constants &= incoming.constants;
  state->facts &= incoming.facts;
  state->is_reached = true;
  if (!old.is_queued
      && (!old.is_reached || old.unsafe != state->unsafe
          || old.constants != state->constants || old.facts != state->facts))
    {
      state->is_queued = true;
      PUSH (*queue, id);
    }
}

/* Rule 1: a local function starts with what is unsafe at any call of it.  */
static void
join_callee (const Program *program, State *states, Queue *queue, NodeId id,
             State after)
{
  NodeId callee = local_callee (program, id);
  if (!callee)
    return;
  Edge edge
      = { id, callee,
          .kind = node (program, id)->insn.kind == INSN_BRANCH ? EDGE_PREDICTED
                                                               : EDGE_JUMP };
  State entry = state_on_entry (program, callee);
  /* By the rules of a weaker level, less is unsafe.  */
  const Function *caller = function_of (program, id);
  if (level_covers (caller->level, function_of (program, callee)->level)
      && is_built_with_cfi (caller))
    entry.unsafe &= state_across (program, &edge, after).unsafe;
  join (states, queue, callee, entry);
}

State *
solve_flow (const Program *program)
{
  State *states = allocate_zeroed (program->nodes.count, sizeof *states);
  Queue queue = { 0 };
  for (NodeId id = program->nodes.count - 1; id; id--)
    {
      states[id] = state_on_entry (program, id);
      if (node (program, id)->is_local)
        states[id].unsafe = REG_BIT (REGNO_PATH);
      states[id].is_queued = states[id].is_reached;
      if (states[id].is_queued)
        PUSH (queue, id);
    }
  while (queue.count)
    {
      NodeId id = POP (queue);
      states[id].is_queued = false;
      State after = state_after (program, id, states[id]);
      FOR_EACH_EDGE_OUT (edge, program, id)
        join (states, &queue, edge->to, state_across (program, edge, after));
      join_callee (program, states, &queue, id, after);
    }
  free (queue.items);
  return states;
}
