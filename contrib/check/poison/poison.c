/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Rule P6 at each way out of a function, rule P8 at each read of the poison,
   and the effect of rules P3 and P5 on the instructions.  */

#include "poison/poison.h"

#include "calls/local.h"
#include "calls/summary.h"
#include "elf/segments.h"
#include "patch/thunks.h"
#include "poison/flow.h"
#include "poison/switches.h"

#include <stdlib.h>

/* True if the node opens a kernel's stub that only jumps on, to a place that
   may have a check.  Its callers then hand over for it.  */
static bool
passes_handover_on (const Program *program, NodeId id)
{
  const Function *function = function_of (program, id);
  const Insn *insn = &node (program, id)->insn;
  if (!program->record.is_kernel || !uses_poison (function)
      || insn->kind != INSN_JUMP || insn->address != function->address
      || !function->is_global || !is_entry (program, insn->target))
    return false;
  NodeId target = node_at (program, insn->target);
  return is_static_call_stub (function) || !target
         || check_at (program, target);
}

/* A pointer may lead to any entry that checks a tag, whoever holds it.  */
static void
add_summaries (Program *program)
{
  FOR_EACH_NODE (id, program)
    if (node (program, id)->entry == ENTRY_FUNCTION
        && (check_at (program, id) || passes_handover_on (program, id)))
      {
        PUSH (program->summaries,
              (Summary){ node (program, id)->insn.address, CHECKS_POISON, 0 });
        if (!takes_plain_poison (program, id))
          program->held.needs |= CHECKS_POISON;
      }
  SORT (program->summaries);
}

static bool
may_meet_poison (const Program *program)
{
  FOR_EACH (function, program->functions)
    if (uses_poison (function))
      return true;
  FOR_EACH (summary, program->summaries)
    if (summary->needs & CHECKS_POISON)
      return true;
  return program->held.needs & CHECKS_POISON;
}

/* True if the branch has a tag or all ones, so that no check that it is
   mispredicted to can take it for its own.  */
static bool
is_tagged (const Insn *insn, const Poison *before)
{
  return before->step == STEP_TAGGED || before->step == STEP_INDEXED
         || (before->step == STEP_KERNEL_TAGGED
             && (insn->kind == INSN_CALL || insn->kind == INSN_JUMP))
         || before->ones & REG_BIT (POISON_REGISTER)
         || (before->is_fenced && is_indirect (insn)
             && insn->operation->from == POISON_REGISTER);
}

/* True if the record says that no barrier has to serve here.  */
static bool
promises_tag (const Program *program, NodeId id)
{
  const Function *function = function_of (program, id);
  bool is_switch = node (program, id)->insn.kind == INSN_INDIRECT_JUMP
                   && node (program, id)->first_out;
  return has_property (function, PROPERTY_HANDOVER)
         && (!is_switch || has_property (function, PROPERTY_POISON));
}

/* Without a record, nothing says that a function could not have cleared what
   it has put in the register.  */
static bool
may_leave_to_barrier (const Program *program, NodeId id, const Poison *before)
{
  const Function *function = function_of (program, id);
  return !promises_tag (program, id)
         && (function->claim || !uses_poison (function)
             || !(before->holds & HOLDS_DATA));
}

/* A wrong path may have written the return address, unless a tag has taken its
   place or a barrier has run.  */
static bool
hands_over_to_caller (const Program *program, NodeId id, const Poison *before)
{
  const Function *function = function_of (program, id);
  if (before->step == STEP_TAGGED)
    return true;
  if (uses_poison (function)
      && !(function->cfi ? before->is_fenced : is_poisoned (before)))
    return false;
  return is_tagged (&node (program, id)->insn, before)
         || may_leave_to_barrier (program, id, before);
}

static bool
suits_plain_check (const Poison *poison)
{
  return is_poisoned (poison) && !(poison->holds & ~(HOLDS_ZERO | HOLDS_ONES));
}

static bool
may_reach_check (const Program *program, NodeId id)
{
  const Insn *insn = &node (program, id)->insn;
  if (!is_indirect (insn) && !reaches_callee (program, id))
    return false;
  if ((program->record.is_kernel && calls_tracer (program, insn))
      || (node (program, id)->is_replacement
          && patch_node (program, id)->target))
    return false;
  if (callee_summary (program, id).needs & CHECKS_POISON
      || (is_indirect (insn) && program->held.needs & CHECKS_POISON))
    return true;

  /* What lies out of sight is most likely built in the same way.  */
  return uses_poison (function_of (program, id))
         && (is_indirect (insn)
             || !node_at (program, callee_address (program, id)));
}

static bool
hands_over_to_callee (const Program *program, NodeId id, const Poison *before)
{
  const Insn *insn = &node (program, id)->insn;

  /* Nothing can follow a conditional tail call to say that it was wrong.  */
  if (insn->kind == INSN_BRANCH)
    return is_tagged (insn, before);
  if (takes_plain_poison (program, local_callee (program, id)))
    return suits_plain_check (before);

  /* An entry of a PLT passes on what its callers had to hand over.  */
  if (is_tagged (insn, before)
      || (before->step == STEP_ARRIVED
          && (check_at (program, id) || passes_handover_on (program, id))))
    return true;
  return is_poisoned (before)
         && (is_indirect (insn) ? may_leave_to_barrier (program, id, before)
                                : !promises_tag (program, id));
}

/* A wrong path that runs off the end enters whatever the linker puts there.
   One that has come by a return brings a tag for another place.  */
static bool
hands_over_at_end (const Program *program, NodeId id, const Poison *before)
{
  const Function *function = function_of (program, id);
  const Insn *insn = &node (program, id)->insn;
  bool has_edge = false;
  FOR_EACH_EDGE_OUT (edge, program, id)
    {
      has_edge |= edge->falls_off;
      if (!edge->falls_off || !check_at (program, edge->to))
        continue;
      Poison after = poison_across (program, edge, before);
      if (takes_plain_poison (program, edge->to)
              ? !suits_plain_check (&after)
              : after.step != STEP_ARRIVED && !is_poisoned (&after))
        return false;
    }
  bool leaves = (insn_end (insn) == function->end && must_continue (insn))
                || (is_direct_jump (insn) && insn->target == function->end
                    && !has_direct_target (program, id));
  if (!insn->length || !leaves || has_edge || !uses_poison (function))
    return true;
  Poison after = poison_after (program, insn, *before);
  return insn->kind != INSN_BRANCH
         && (after.step == STEP_ARRIVED || is_poisoned (&after));
}

/* A call that is run past reaches the check at its own return site.  */
static bool
hands_over_to_own_site (const Program *program, NodeId id,
                        const Poison *before)
{
  const Insn *insn = &node (program, id)->insn;
  NodeId site = is_call (insn) ? successor (program, id) : 0;
  return !site || !check_at (program, site)
         || !has_property (function_of (program, id), PROPERTY_STRAIGHT_LINE)
         || is_tagged (insn, before)
         || (promises_tag (program, id) ? suits_plain_check (before)
                                        : is_poisoned (before));
}

static bool
returns (const Program *program, NodeId id)
{
  return is_return (&node (program, id)->insn) || node (program, id)->returns;
}

static bool
obeys_rule_p6 (const Program *program, NodeId id, const Poison *before)
{
  if (returns (program, id))
    return hands_over_to_caller (program, id, before);
  return (!may_reach_check (program, id)
          || hands_over_to_callee (program, id, before))
         && hands_over_to_own_site (program, id, before)
         && hands_over_at_end (program, id, before);
}

/* In assembly, which keeps no poison, %r11 may be an argument.  */
static bool
obeys_rule_p8 (const Program *program, const Function *function,
               const Insn *insn, const Poison *before)
{
  if (insn->kind == INSN_CHECK_MASK)
    return is_mask (program, before, insn);
  if (insn->kind == INSN_TAG_RETURN)
    return before->holds == HOLDS_ZERO;
  bool reads = reads_as_mask (insn) || insn->kind == INSN_TAG_DIRECT
               || insn->kind == INSN_TAG_KERNEL
               || insn->kind == INSN_TAG_INDIRECT
               || insn->kind == INSN_TAG_INDEX || insn->kind == INSN_FORK;
  return !reads || !(before->holds & HOLDS_STRAY) || !uses_poison (function)
         || (function->claim && !has_property (function, PROPERTY_POISON));
}

/* On a wrong path a mask gives all ones, and a load through one gives nothing.
   The jump of a check says no more than that the path is wrong.  */
static void
apply_guards (Program *program, NodeId id, const Poison *before,
              bool maps_ends)
{
  Insn *insn = &node (program, id)->insn;
  Effects effects = *effects_of (insn);
  if (is_mask (program, before, insn))
    {
      effects.inputs = effects.sources = 0;
      effects.replaced |= REG_BIT (insn->operation->to);
      if (insn->operation->to_size == 8)
        insn->kind = INSN_POISON_MASK;
    }
  else if (is_jump_of_check (before, insn))
    effects.operands = 0;
  else if (effects.sources & SOURCE_LOAD
           && !has_property (function_of (program, id), PROPERTY_FREESTANDING)
           && is_masked_load (program, before, insn))
    {
      if (maps_ends)
        add_finding (program, function_of (program, id), insn->address,
                     FINDING_LOW_ADDRESSES);
      effects.sources &= ~SOURCE_LOAD;
      program->masked_loads++;
    }
  else
    return;
  set_effects (program, id, effects);
}

static void
check_node (Program *program, NodeId id, const Poison *before)
{
  const Function *function = function_of (program, id);
  const Insn *insn = &node (program, id)->insn;
  if (!obeys_rule_p8 (program, function, insn, before))
    add_finding (program, function, insn->address, FINDING_STRAY_POISON);
  else if (!obeys_rule_p6 (program, id, before))
    add_finding (program, function, insn->address, FINDING_NO_POISON);
  else if ((returns (program, id) || is_indirect (insn))
           && !is_tagged (insn, before) && !has_poison (before))
    program->untagged_branches++;
}

void
check_poison (Program *program)
{
  if (!may_meet_poison (program))
    return;
  add_summaries (program);
  mark_index_tags (program);
  Poison *states = solve_poison (program);
  FOR_EACH_NODE (id, program)
    if (states[id].is_reached && function_of (program, id)->has_code
        && function_of (program, id)->level != LEVEL_NONE)
      check_node (program, id, &states[id]);
  bool maps_ends = maps_address_ends (&program->image, UNMAPPED_BYTES);
  FOR_EACH_NODE (id, program)
    if (states[id].is_reached && uses_poison (function_of (program, id)))
      apply_guards (program, id, &states[id], maps_ends);
  free (states);
}
