/* SPDX-License-Identifier: GPL-3.0-or-later */
/* GCC compiles and prints one function at a time, so one plan is enough.  A
   thunk is printed without ever being RTL, and gets its plan here.  */

#include "gcc/output/plans.h"

#include "gcc/settings.h"

static tree planned_function;
static function_plan plan_in_force;
static vec<piece> piece_by_uid;

/* Covers every function so far, and so suits the thunks that they share.  */
static policy shared_policy
    = { { LEVEL_NONE, 0 }, false, true, false, false, false, true,
        OTHER_KERNEL,      false };
static bool expects_shared_thunks;

void
announce_function (const function_plan &plan)
{
  planned_function = current_function_decl;
  plan_in_force = plan;
  if (current_function_decl)
    plan_in_force.location = DECL_SOURCE_LOCATION (current_function_decl);
  shared_policy = covering_policy (shared_policy, plan.claim.policy);
  piece_by_uid.truncate (0);
}

void
announce_insn (const rtx_insn *insn, const piece &piece)
{
  gcc_assert (planned_function == current_function_decl && INSN_P (insn));
  unsigned uid = INSN_UID (insn);
  if (uid >= piece_by_uid.length ())
    piece_by_uid.safe_grow_cleared (get_max_uid ());
  piece_by_uid[uid] = piece;
}

/* A C++ thunk goes with the function that it leads to.  */
static policy
policy_of_thunk (tree decl)
{
  cgraph_node *node = decl ? cgraph_node::get (decl) : NULL;
  if (!node || !node->callees)
    return shared_policy;
  return covering_policy (
      policy_of (decl),
      policy_of (node->callees->callee->ultimate_alias_target ()->decl));
}

function_plan *
current_plan ()
{
  /* GCC prints the label of a shared thunk before it makes it current.  */
  if (!current_function_decl && !expects_shared_thunks)
    return NULL;
  if (!current_function_decl || planned_function != current_function_decl)
    {
      function_plan plan = {};
      plan.claim.policy = policy_of_thunk (current_function_decl);
      announce_function (plan);
    }
  return &plan_in_force;
}

/* An insn that the RTL pass did not announce is a jump that it added, or
   prints no code.  */
const piece *
current_piece ()
{
  static const piece unannounced = {};
  if (!current_output_insn)
    return NULL;
  unsigned uid = INSN_UID (current_output_insn);
  return uid < piece_by_uid.length () ? &piece_by_uid[uid] : &unannounced;
}

const function_plan &
finish_plan ()
{
  planned_function = NULL_TREE;
  return plan_in_force;
}

void
expect_shared_thunks ()
{
  expects_shared_thunks = true;
}
