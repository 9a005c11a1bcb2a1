/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Holds each instruction to rules 5, 10 and 11, and to the forms of returns
   and indirect branches.  */

#include "calls/summary.h"
#include "rules/cause.h"
#include "rules/returns.h"
#include "rules/stages.h"

#include <stdlib.h>

/* GNU as's longest form is not, not, lfence, ret; a mode may add fences.  */
#define LONGEST_RETURN 8

typedef struct
{
  Program *program;
  CauseFinder causes;
  NodeId id;
  State state;
  bool *stores_at_return; /* For each node, or null.  */
} Checker;

static Finding *
report (const Checker *checker, FindingKind kind)
{
  Program *program = checker->program;
  return add_finding (program, function_of (program, checker->id),
                      node (program, checker->id)->insn.address, kind);
}

/* Reports one of REGS that is unsafe.  Returns true if there is none.  */
static bool
require_safe (Checker *checker, RegSet regs, FindingKind kind)
{
  RegSet unsafe = regs & checker->state.unsafe;
  if (!unsafe)
    return true;
  Finding *finding = report (checker, kind);
  finding->regno = first_regno (unsafe);
  finding->cause = find_cause (&checker->causes, checker->id, finding->regno);
  return false;
}

static bool
require_facts (const Checker *checker, unsigned facts, FindingKind kind)
{
  if ((checker->state.facts & facts) == facts)
    return true;
  report (checker, kind);
  return false;
}

static FindingKind
operand_finding (const Insn *insn)
{
  if (insn->kind == INSN_BRANCH)
    return FINDING_UNSAFE_CONDITION;
  if (is_indirect (insn))
    return FINDING_UNSAFE_TARGET;
  if (effects_of (insn)->is_system)
    return FINDING_UNSAFE_OPERAND;
  return effects_of (insn)->divides ? FINDING_UNSAFE_DIVISION
                                    : FINDING_UNSAFE_COUNT;
}

static bool
obeys_rule_5 (Checker *checker, const Insn *insn)
{
  const Effects *effects = effects_of (insn);
  bool leaves
      = is_call (insn) || is_return (insn) || insn->kind == INSN_INDIRECT_JUMP;
  if (checker->state.unsafe & REG_BIT (REGNO_SP))
    leaves |= is_tail_call (checker->program, checker->id);
  return require_safe (checker, leaves ? REG_BIT (REGNO_SP) : 0,
                       FINDING_UNSAFE_STACK)
         && require_safe (checker, effects->address, FINDING_UNSAFE_ADDRESS)
         && require_safe (checker, effects->operands, operand_finding (insn));
}

/* Rule 5 for slow arithmetic.  With no LVI, what is loaded directly behind a
   barrier is the true value.  */
static bool
has_safe_arithmetic (Checker *checker, const Function *function,
                     const Effects *effects)
{
  if (!effects->is_slow || !has_property (function, PROPERTY_ARITHMETIC))
    return true;
  if (!effects->is_slow_load)
    return require_safe (checker, effects->inputs, FINDING_UNSAFE_ARITHMETIC);
  if (uses_poison (function))
    return require_facts (checker, FACT_AFTER_LFENCE, FINDING_FUSED);
  report (checker, FINDING_FUSED);
  return false;
}

/* Its rounding mode is an input of all floating-point arithmetic, in this
   function and in any other.  What a kernel restores is for its users.  */
static bool
has_safe_mxcsr (Checker *checker, const Insn *insn)
{
  const Program *program = checker->program;
  const Function *function = function_of (program, checker->id);
  if (checker->state.facts & FACT_SAFE_MXCSR
      || !(uses_poison (function)
           || has_property (function, PROPERTY_ARITHMETIC)))
    return true;
  bool reads = effects_of (insn)->sources & SOURCE_ARITHMETIC
               && (effects_of (insn)->inputs | effects_of (insn)->results)
                      & REG_RANGE (REGNO_VECTOR, 32);
  bool leaves = is_return (insn) || is_indirect (insn)
                || reaches_callee (program, checker->id);
  if (!reads && (!leaves || program->record.is_kernel))
    return true;
  report (checker, FINDING_UNSAFE_MXCSR);
  return false;
}

/* A jump that leaves with another frame than it came with may be a return, as
   in longjmp, and rule 6 counts on the fence in that.  */
static bool
needs_only_safe_target (const Program *program, NodeId id)
{
  const Node *current = node (program, id);
  if (rules_of (function_of (program, id))->fences_all_access)
    return false;
  return is_call (&current->insn)
         || (current->is_judged && !current->returns
             && (current->stays_inside || !current->may_be_in_frame));
}

static bool
obeys_cfi (Checker *checker, const Insn *insn)
{
  /* No sequence covers the second word of a far return.  */
  if (insn->kind == INSN_ODD_RETURN)
    {
      report (checker, FINDING_UNFENCED_RETURN);
      return false;
    }
  if (uses_poison (function_of (checker->program, checker->id)))
    return true;
  if (insn->kind == INSN_RETURN)
    return require_facts (checker, FACT_SLOT_TOUCHED | FACT_AFTER_LFENCE,
                          FINDING_UNFENCED_RETURN);
  return !is_indirect (insn)
         || needs_only_safe_target (checker->program, checker->id)
         || require_facts (checker, FACT_AFTER_LFENCE,
                           FINDING_UNFENCED_INDIRECT);
}

static bool
obeys_summaries (Checker *checker)
{
  if (checker->stores_at_return && checker->stores_at_return[checker->id])
    {
      report (checker, FINDING_MASK_AT_RETURN);
      return false;
    }
  return require_safe (checker,
                       callee_summary (checker->program, checker->id).needs,
                       FINDING_UNSAFE_ARGUMENT);
}

/* clang returns with "pop %reg; lfence; jmp *%reg".  */
static bool
pops_return_address (const Program *program, NodeId id)
{
  const Insn *insn = &node (program, id)->insn;
  NodeId fence = successor (program, id);
  if (insn->kind != INSN_POP
      || node (program, fence)->insn.kind != INSN_LFENCE)
    return false;
  const Insn *jump = &node (program, successor (program, fence))->insn;
  return jump->kind == INSN_INDIRECT_JUMP && effects_of (insn)->results
         && effects_of (jump)->operands == effects_of (insn)->results;
}

static bool
is_in_return_sequence (const Program *program, NodeId id)
{
  if (pops_return_address (program, id))
    return true;
  const Insn *insn = &node (program, id)->insn;
  for (int i = 0; i < LONGEST_RETURN; i++)
    {
      if (insn->kind != INSN_TOUCH_SLOT && insn->kind != INSN_INVERT_SLOT
          && insn->kind != INSN_LFENCE && insn->kind != INSN_NOP)
        break;
      /* At a fork, the latest variant stands for all.  */
      id = insn->length ? successor (program, id)
                        : first_edge_out (program, id).to;
      insn = &node (program, id)->insn;
    }
  return insn->kind == INSN_RETURN
         || (insn->kind == INSN_JUMP && insn->target
             && insn->target == program->patches.return_thunk);
}

static void
check_rule_10 (Checker *checker, const Insn *insn)
{
  if (insn->kind == INSN_BRANCH)
    require_safe (checker, REG_BIT (REGNO_PATH), FINDING_UNFENCED_BRANCH);
  else if (effects_of (insn)->accesses_memory && insn->kind != INSN_CALL
           && !is_in_return_sequence (checker->program, checker->id))
    require_safe (checker, REG_BIT (REGNO_PATH), FINDING_UNFENCED_ACCESS);
}

/* The jump with which an assembler opens long padding needs no trap, since the
   nops behind it lead to its target.  */
static bool
obeys_rule_11 (const Checker *checker, const Insn *insn)
{
  const Program *program = checker->program;
  const Function *function = function_of (program, checker->id);
  if (!has_property (function, PROPERTY_STRAIGHT_LINE) || !insn->length
      || node (program, checker->id)->is_padding
      || (insn->kind != INSN_JUMP && insn->kind != INSN_INDIRECT_JUMP
          && !is_return (insn)))
    return true;
  Insn next;
  if (decode_at (program, insn_end (insn), &next)
      && (next.kind == INSN_BREAKPOINT || next.kind == INSN_TRAP
          || is_barrier (&next)))
    return true;
  report (checker, FINDING_STRAIGHT_LINE);
  return false;
}

/* With no LVI, a barrier ahead of a call, jump or division through memory
   makes its operand the true one.  A string comparison loads in each round. */
static bool
is_fused_behind_barrier (const Checker *checker, const Function *function,
                         const Insn *insn)
{
  return uses_poison (function) && checker->state.facts & FACT_AFTER_LFENCE
         && (is_indirect (insn) || effects_of (insn)->divides);
}

/* An instruction gets at most one finding, the gravest.  */
static void
check_instruction (Checker *checker, const Function *function)
{
  const Insn *insn = &node (checker->program, checker->id)->insn;
  if (!has_safe_arithmetic (checker, function, effects_of (insn)))
    return;
  if (effects_of (insn)->is_fused
      && !is_fused_behind_barrier (checker, function, insn))
    report (checker, FINDING_FUSED);
  else if (obeys_rule_5 (checker, insn) && has_safe_mxcsr (checker, insn)
           && (!function->cfi || obeys_cfi (checker, insn))
           && obeys_summaries (checker) && obeys_rule_11 (checker, insn)
           && rules_of (function)->fences_all_access)
    check_rule_10 (checker, insn);
}

void
check_rules (Program *program)
{
  State *states = solve_flow (program);
  Checker checker = { .program = program };
  if (has_bare_returns (program))
    {
      find_unsafe_results (program, states);
      checker.stores_at_return = find_stores_at_return (program, states);
      free (states);
      states = solve_flow (program);
    }
  checker.causes = (CauseFinder){ program, .states = states };
  FOR_EACH (function, program->functions)
    if (function->level != LEVEL_NONE)
      FOR_EACH_NODE_OF (id, program, function)
        if (states[id].is_reached)
          {
            checker.id = id;
            checker.state = states[id];
            check_instruction (&checker, function);
          }
  cause_finder_free (&checker.causes);
  free (checker.stores_at_return);
  free (states);
}
