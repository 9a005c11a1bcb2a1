/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reserves %r11, and often %r10, for one function at a time, since the
   attribute and LTO mix modes in a unit.  The allocator works out for each
   function which registers it must leave alone, as it does for the frame
   pointer.

   Nothing rests on this.  A prologue or an asm may still use the register, and
   the hardening pass looks at what the code really does.  */

#include "gcc/poison/reserve.h"

#include "ira.h"
#include "ira-int.h"

#include "gcc/poison/switches.h"
#include "gcc/rsb/attributes.h"
#include "gcc/rtl/asm_text.h"
#include "gcc/rtl/pass.h"
#include "gcc/settings.h"

/* All but %rsp and the frame pointer.  */
static const unsigned usable_registers = 14;

/* A register of ones halves each update, and saves it a load.  Where branches
   are rarer than this, the allocator has better use for that register.  */
static const unsigned insns_per_branch = 20;

static bool is_reserved[FIRST_PSEUDO_REGISTER];

bool
is_free_for_poison (unsigned regno)
{
  return is_reserved[regno]
         || (!fixed_regs[regno] && !global_regs[regno]
             && this_target_hard_regs->x_call_used_regs[regno]);
}

void
refuse_unfit_target (hardening_mode mode, location_t location)
{
  static bool has_refused;
  bool saves_all = cfun && saves_all_registers ();
  if (has_refused || !is_poison_level (mode.base)
      || (TARGET_LP64 && (saves_all || is_free_for_poison (R11_REG))))
    return;
  has_refused = true;
  text_buffer name = {};
  print_mode (mode, &name);
  if (TARGET_LP64)
    error_at (
        location,
        "seses: mode %qs needs the register %qs, which a global register "
        "variable, %<-ffixed-r11%> or %<-fcall-saved-r11%> has taken; "
        "free it, or use mode %qs",
        buffer_text (&name), "r11", "flow");
  else
    error_at (location,
              "seses: mode %qs needs 64-bit pointers, and does not work with "
              "%qs; use mode %qs",
              buffer_text (&name),
              TARGET_X32     ? "-mx32"
              : TARGET_16BIT ? "-m16"
                             : "-m32",
              "flow");
  buffer_free (&name);
}

bool
can_keep_poison ()
{
  tree decl = current_function_decl;
  policy policy = policy_of (decl);
  if (!is_poison_level (policy.mode.base) || !policy.mask || !TARGET_LP64
      || !is_free_for_poison (R11_REG))
    return false;
  rsb_request rsb = rsb_request_of (decl);
  return !rsb.fill && !rsb.guard && !cfun->calls_eh_return
         && !saves_all_registers ()
         && !lookup_attribute ("naked", DECL_ATTRIBUTES (decl));
}

/* How many general registers the asm statement INSN may need at once.  */
static unsigned
registers_needed (const rtx_insn *insn)
{
  auto_bitmap named;
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (iter, array, PATTERN (insn), NONCONST)
    if (*iter && REG_P (*iter) && SCALAR_INT_MODE_P (GET_MODE (*iter))
        && (!HARD_REGISTER_P (*iter) || GENERAL_REG_P (*iter)))
      {
        bitmap_set_bit (named, 2 * REGNO (*iter));
        if (GET_MODE (*iter) == TImode)
          bitmap_set_bit (named, 2 * REGNO (*iter) + 1);
      }
  return MAX ((int)bitmap_count_bits (named), asm_noperands (PATTERN (insn)));
}

static void
set_reserved (unsigned regno, bool reserved)
{
  is_reserved[regno] = reserved;
  fixed_regs[regno] = reserved;
  for (HARD_REG_SET *set :
       { &fixed_reg_set, &this_target_ira_int->x_no_unit_alloc_regs })
    if (reserved)
      SET_HARD_REG_BIT (*set, regno);
    else
      CLEAR_HARD_REG_BIT (*set, regno);
}

static void
reserve_registers ()
{
  refuse_unfit_target (policy_of (current_function_decl).mode,
                       DECL_SOURCE_LOCATION (current_function_decl));
  if (!can_keep_poison ())
    return;
  keep_indices_alive ();
  unsigned most_needed = 0, insns = 0, branches = 0;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (NONDEBUG_INSN_P (insn))
      {
        insns++;
        branches += any_condjump_p (insn) != 0;
        if (is_asm_statement (insn))
          most_needed = MAX (most_needed, registers_needed (insn));
      }
  if (most_needed < usable_registers)
    set_reserved (R11_REG, true);
  if (most_needed < usable_registers - 1 && is_free_for_poison (R10_REG)
      && !crtl->drap_reg && !cfun->static_chain_decl
      && (branches * insns_per_branch > insns
          || policy_of (current_function_decl).is_kernel))
    set_reserved (R10_REG, true);
}

static void
release_registers (void *, void *)
{
  for (unsigned regno : { R10_REG, R11_REG })
    if (is_reserved[regno])
      set_reserved (regno, false);
}

/* A variadic call has its count of vector arguments in %al.  */
static bool
takes_rax (tree call)
{
  tree type = TREE_TYPE (TREE_TYPE (CALL_EXPR_FN (call)));
  return stdarg_p (type) || !prototype_p (type);
}

static bool (*target_allows_tail_call) (tree, tree);

/* With %rax taken, the target could need a register that is reserved.  */
static bool
allows_tail_call (tree callee, tree call)
{
  bool is_indirect = !callee || !flag_plt || has_large_code_model ()
                     || flag_force_indirect_call
                     || lookup_attribute ("noplt", DECL_ATTRIBUTES (callee));
  return !(can_keep_poison () && is_indirect && takes_rax (call))
         && target_allows_tail_call (callee, call);
}

void
register_reserve_pass (const char *plugin_name)
{
  target_allows_tail_call = targetm.function_ok_for_sibcall;
  targetm.function_ok_for_sibcall = allows_tail_call;
  (new function_pass ("seses_reserve", reserve_registers))
      ->insert_before (plugin_name, "ira");
  register_callback (plugin_name, PLUGIN_ALL_PASSES_END, release_registers,
                     NULL);
}
