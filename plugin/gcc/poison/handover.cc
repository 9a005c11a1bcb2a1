/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Picks the form of each handover (rule P6).  The receiver checks what it
   gets, so a wrong pick here costs a fence and cannot change a result.  */

#include "gcc/poison/handover.h"

#include "function-abi.h"

#include "gcc/poison/reserve.h"
#include "gcc/rtl/callees.h"
#include "gcc/rtl/facts.h"
#include "gcc/settings.h"

rtx
target_of (const rtx_insn *insn)
{
  return CALL_P (insn) ? XEXP (XEXP (get_call_rtx_from (insn), 0), 0)
                       : SET_SRC (pc_set (insn));
}

/* Outside PIC, RTL does not show that a call goes through the GOT.  The filter
   loads its target into %r11 behind a fence, and that is a tag.  */
static bool
is_called_through_got (const_rtx symbol)
{
  tree decl = SYMBOL_REF_DECL (symbol);
  return !flag_pic && !has_large_code_model () && !SYMBOL_REF_LOCAL_P (symbol)
         && (!flag_plt
             || (decl && lookup_attribute ("noplt", DECL_ATTRIBUTES (decl))));
}

bool
calls_likely_assembly (const rtx_insn *call)
{
  const_rtx symbol = target_of (call);
  if (!SYMBOL_REF_P (symbol))
    return false;
  const char *name = targetm.strip_name_encoding (XSTR (symbol, 0));
  for (const char *routine : { "memcpy", "memmove", "memset" })
    if (!strcmp (name, routine))
      return SYMBOL_REF_EXTERNAL_P (symbol)
             && !policy_of (current_function_decl).is_freestanding;
  return false;
}

static handover
handover_to_symbol (const_rtx symbol)
{
  if (is_called_through_got (symbol))
    return HANDOVER_NEEDLESS;
  if (policy_of (current_function_decl).is_kernel)
    return HANDOVER_KERNEL;
  const callee_summary &callee = summary_of (symbol);
  if (!callee.may_check)
    return HANDOVER_NEEDLESS;
  return callee.is_local ? HANDOVER_POISON : HANDOVER_SYMBOL;
}

/* Only the liveness that goes with a poison can tell whether %r11 is free at a
   jump within the function.  */
static handover
handover_at_insn (const rtx_insn *insn, const insn_facts &facts)
{
  if (facts.control == CONTROL_RETURN)
    return HANDOVER_RETURN;
  if (facts.control == CONTROL_NEXT || !CALL_P (insn))
    return HANDOVER_NONE;
  rtx target = target_of (insn);
  if (refers_to_regno_p (R11_REG, target)
      || find_regno_fusage (insn, USE, R11_REG))
    return HANDOVER_NONE;

  /* A check would change the register.  The caller may keep a value there. */
  if (!insn_callee_abi (insn).clobbers_full_reg_p (R11_REG))
    return HANDOVER_NEEDLESS;
  if (SYMBOL_REF_P (target))
    return handover_to_symbol (target);

  /* No function of a kernel checks for its own address.  */
  return REG_P (target) && !policy_of (current_function_decl).is_kernel
                 && cfun->machine->indirect_branch_type == indirect_branch_keep
             ? HANDOVER_REGISTER
             : HANDOVER_ONES;
}

/* A path that runs off the end behind a call has come by a return, and a check
   in the next function takes that as it takes any other.  */
static bool
has_harmless_end (const listing &listing, size_t end)
{
  if (!end || listing.entries[end - 1].kind != ENTRY_INSN
      || (listing.facts[end].traits & INSN_TABLE_TARGET))
    return false;
  for (const insn_facts &facts : listing.facts)
    if (facts.target == end)
      return false;
  return listing.facts[end - 1].control == CONTROL_CALL
         || GET_CODE (PATTERN (listing.entries[end - 1].first)) == TRAP_IF;
}

void
add_handovers (listing &listing)
{
  policy policy = policy_of (current_function_decl);
  if (!TARGET_LP64 || !hands_over (&policy))
    return;
  bool is_free = is_free_for_poison (R11_REG);
  for (size_t i = 0; i < listing.entries.length (); i++)
    {
      const listing_entry &entry = listing.entries[i];
      insn_facts &facts = listing.facts[i];
      if (entry.kind == ENTRY_END && has_harmless_end (listing, i))
        facts.handover = HANDOVER_NEEDLESS;
      else if (entry.kind == ENTRY_INSN && is_free)
        facts.handover = handover_at_insn (entry.first, facts);
    }
}

/* The filter hardens asm and thunks as text, which gets barriers alone.  */
bool
hands_over_everywhere (const listing &listing)
{
  policy policy = policy_of (current_function_decl);
  if (!TARGET_LP64 || !hands_over (&policy) || crtl->profile
      || cfun->machine->indirect_branch_type != indirect_branch_keep
      || cfun->machine->function_return_type != indirect_branch_keep)
    return false;
  for (size_t i = 0; i < listing.entries.length (); i++)
    {
      const insn_facts &facts = listing.facts[i];
      const listing_entry &entry = listing.entries[i];
      if (listing.poison.is_empty () && entry.kind == ENTRY_INSN
          && tablejump_p (entry.first, NULL, NULL))
        continue;
      bool leaves
          = facts.control == CONTROL_CALL || facts.control == CONTROL_RETURN
            || (facts.control == CONTROL_JUMP && facts.target == NO_TARGET);
      if (leaves ? facts.handover == HANDOVER_NONE
                 : !entry.runs_straight && !(ALL_BUT_RSP & ~facts.written))
        return false;
    }
  return true;
}
