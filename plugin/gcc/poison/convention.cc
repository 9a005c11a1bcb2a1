/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A function whose callers are all in sight need not send the poison through
   %rsp, which makes every use of the stack wait for it.  GCC compiles callees
   first, so each function chooses for itself and its callers follow.  One that
   has been called already, as in mutual recursion, keeps to the public
   convention.

   A function returns by one convention only.  So a tail call is refused where
   the two would differ.  That adds one frame and no more, since a function
   that returns in the register has tail calls only to others that do.  */

#include "gcc/poison/convention.h"

#include "gimple.h"
#include "gimple-iterator.h"
#include "tree-cfg.h"
#include "varasm.h"

#include "gcc/poison/reserve.h"
#include "gcc/rtl/asm_text.h"
#include "gcc/settings.h"
#include "gcc/tune/tune.h"

/* By DECL_UID, of each function that has been compiled or called.  */
static hash_map<int_hash<int, -1, -2>, convention> &
conventions ()
{
  static auto *map = new hash_map<int_hash<int, -1, -2>, convention>;
  return *map;
}

convention
convention_of (tree function)
{
  const convention *known
      = function ? conventions ().get (DECL_UID (function)) : NULL;
  return known ? *known : convention{};
}

tree
callee_of (const rtx_insn *call)
{
  rtx address = XEXP (XEXP (get_call_rtx_from (call), 0), 0);
  tree decl = SYMBOL_REF_P (address) ? SYMBOL_REF_DECL (address) : NULL_TREE;
  return decl && TREE_CODE (decl) == FUNCTION_DECL ? decl : NULL_TREE;
}

static bool
is_called_only_from_poison (cgraph_node *node, const policy &own)
{
  for (cgraph_edge *call = node->callers; call; call = call->next_caller)
    {
      cgraph_node *caller
          = call->caller->inlined_to ? call->caller->inlined_to : call->caller;
      policy theirs = policy_of (caller->decl);
      if (!is_poison_level (theirs.mode.base) || theirs.cfi != own.cfi)
        return false;
    }
  return true;
}

/* Such a label may end up at the very start, and a pointer then holds the
   function's own address.  */
static bool
has_held_label ()
{
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    for (gimple_stmt_iterator at = gsi_start_bb (block);
         !gsi_end_p (at) && is_a<glabel *> (gsi_stmt (at)); gsi_next (&at))
      if (FORCED_LABEL (gimple_label_label (as_a<glabel *> (gsi_stmt (at)))))
        return true;
  return false;
}

/* -fipa-ra is off wherever a function may be replaced or hooked.  */
static bool
may_take_register ()
{
  tree decl = current_function_decl;
  cgraph_node *node = cgraph_node::get (decl);
  return flag_ipa_ra && can_keep_poison () && node && node->local
         && node->only_called_directly_p () && !node->has_aliases_p ()
         && !node->used_from_other_partition
         && !conventions ().get (DECL_UID (decl))
         && !lookup_attribute ("noipa", DECL_ATTRIBUTES (decl))
         && !lookup_attribute ("patchable_function_entry",
                               DECL_ATTRIBUTES (decl))
         && !flag_patchable_function_entry && !profile_flag
         && !flag_force_indirect_call && !has_large_code_model ()
         && !has_held_label ()
         && is_called_only_from_poison (node, policy_of (decl));
}

/* A computed goto counts, since in machine code it may look like one.  */
static bool
has_public_tail_call ()
{
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    for (gimple_stmt_iterator at = gsi_start_bb (block); !gsi_end_p (at);
         gsi_next (&at))
      {
        gcall *call = dyn_cast<gcall *> (gsi_stmt (at));
        if (computed_goto_p (gsi_stmt (at)))
          return true;
        if (call && gimple_call_tail_p (call)
            && gimple_call_fndecl (call) != current_function_decl
            && !convention_of (gimple_call_fndecl (call)).returns_register)
          return true;
      }
  return false;
}

static unsigned
choose_convention ()
{
  convention chosen = {};
  chosen.takes_register = may_take_register ();
  chosen.returns_register
      = chosen.takes_register && policy_of (current_function_decl).cfi
        && is_free_for_poison (R10_REG) && !has_public_tail_call ()
        && cfun->machine->function_return_type == indirect_branch_keep;
  conventions ().put (DECL_UID (current_function_decl), chosen);
  return 0;
}

void
settle_conventions ()
{
  bool leaves_address = can_keep_poison ()
                        && decl_binds_to_current_def_p (current_function_decl);
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (CALL_P (insn))
      {
        tree callee = callee_of (insn);
        if (callee)
          conventions ().get_or_insert (DECL_UID (callee));
        if (SIBLING_CALL_P (insn))
          leaves_address &= convention_of (callee).leaves_return_address;
      }
    else if (NONDEBUG_INSN_P (insn) && is_asm_statement (insn))
      leaves_address = false;
  conventions ()
      .get_or_insert (DECL_UID (current_function_decl))
      .leaves_return_address
      = leaves_address;
}

/* A variadic call has its count of vector arguments in %al.  */
static bool
takes_rax (tree call)
{
  tree type = TREE_TYPE (TREE_TYPE (CALL_EXPR_FN (call)));
  return stdarg_p (type) || !prototype_p (type);
}

static bool (*target_allows_tail_call) (tree, tree);

static bool
allows_tail_call (tree callee, tree call)
{
  /* With %rax taken, the target could need a register that is reserved.  */
  if (can_keep_poison ()
      && (!callee || !flag_plt || has_large_code_model ()
          || flag_force_indirect_call
          || lookup_attribute ("noplt", DECL_ATTRIBUTES (callee)))
      && takes_rax (call))
    return false;
  return convention_of (callee).returns_register
             == convention_of (current_function_decl).returns_register
         && target_allows_tail_call (callee, call);
}

static bool
always ()
{
  return true;
}

void
register_convention_pass (const char *plugin_name)
{
  target_allows_tail_call = targetm.function_ok_for_sibcall;
  targetm.function_ok_for_sibcall = allows_tail_call;
  insert_pass (plugin_name,
               new_gimple_pass ("seses_convention", always, choose_convention),
               PASS_POS_INSERT_AFTER, "optimized");
}
