/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Lets seses-check see where the indirect jumps of a function go.  It follows
   the address of a table or a label through the registers, and GCC knows two
   things about calls that no object states.

   One is that a callee never returns.  The checker must let such a call run
   into the block that happens to follow, and on that path %rbx need not hold
   the table.  So a trap goes behind the call:

             call   abort
             ud2
       .L5:  movslq (%rbx,%rax,4), %rax
             add    %rbx, %rax
             jmp    *%rax

   A case that cannot happen gets one too.  It has no code, so its label would
   be that of whatever follows, even another function.

   A kernel gets the trap in every function, and behind an asm statement that
   does not come back, such as Linux's BUG ().  Otherwise the guards of the
   next block could stand there, and objtool would warn that nothing reaches
   them.

   The other is which registers a callee leaves alone beyond what the ABI
   demands (-fipa-ra).  A function with a computed goto does without that, or
   the label in "goto *(&&base + offset)" could live in one of them.  */

#include "gcc/rtl/pass.h"

#include "gcc/rtl/asm_text.h"
#include "gcc/rtl/hints.h"
#include "gcc/settings.h"

static bool
has_insn (bool (*is_wanted) (const rtx_insn *))
{
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (is_wanted (insn))
      return true;
  return false;
}

static bool
is_computed_goto (const rtx_insn *insn)
{
  return computed_jump_p (insn);
}

static bool
is_table_jump_or_goto (const rtx_insn *insn)
{
  return computed_jump_p (insn) || tablejump_p (insn, NULL, NULL);
}

static bool
is_checked ()
{
  return guaranteed_level (policy_of (current_function_decl).mode)
         != LEVEL_NONE;
}

static bool
ends_empty_block (rtx_insn *insn)
{
  const rtx_insn *previous
      = BARRIER_P (insn) ? prev_nonnote_nondebug_insn (insn) : NULL;
  return previous && LABEL_P (previous);
}

static bool
is_last_asm (rtx_insn *insn)
{
  if (!NONJUMP_INSN_P (insn) || !is_asm_statement (insn))
    return false;
  const rtx_insn *next = next_nonnote_nondebug_insn (insn);
  return next && BARRIER_P (next);
}

static void
add_traps ()
{
  bool is_kernel = policy_of (current_function_decl).is_kernel;
  bool has_jumps = has_insn (is_table_jump_or_goto);
  if (!is_checked () || !(is_kernel || has_jumps))
    return;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (never_returns (insn) || (is_kernel && is_last_asm (insn)))
      emit_insn_after (targetm.gen_trap (), insn);
    else if (has_jumps && ends_empty_block (insn))
      emit_insn_after_noloc (targetm.gen_trap (), PREV_INSN (insn), NULL);
}

/* -fipa-ra finds the callee by a note on the call.  */
static void
forget_callees ()
{
  if (!is_checked () || !has_insn (is_computed_goto))
    return;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    {
      tree callee = CALL_P (insn) ? get_call_fndecl (insn) : NULL_TREE;
      if (callee && !DECL_EXTERNAL (callee))
        remove_note (insn, find_reg_note (insn, REG_CALL_DECL, NULL_RTX));
    }
}

void
register_jump_passes (const char *plugin_name)
{
  (new function_pass ("seses_callees", forget_callees))
      ->insert_before (plugin_name, "vregs");
  (new function_pass ("seses_noreturn", add_traps))
      ->insert_before (plugin_name, "shorten");
}
