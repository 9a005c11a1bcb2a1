/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finds where the flags and a spare register are free for the poison's code,
   where something else has the poison's register, and how each call and return
   hands the poison over.  */

#include "gcc/poison/facts.h"

#include "gcc/poison/convention.h"
#include "gcc/poison/liveness.h"
#include "gcc/poison/reserve.h"
#include "gcc/poison/targets.h"
#include "gcc/rtl/facts.h"
#include "gcc/settings.h"

static const cell_set poison_bit = CELL_BIT (POISON_REGISTER);
static const cell_set ones_bit = CELL_BIT (ONES_REGISTER);

/* With this, an address of all ones stays within the unmapped ends.  */
static const HOST_WIDE_INT max_displacement = 32768;

/* The place of the one memory operand in PATTERN, or null.  */
static rtx *
sole_memory (rtx *pattern)
{
  rtx *found = NULL;
  subrtx_ptr_iterator::array_type array;
  FOR_EACH_SUBRTX_PTR (iter, array, pattern, NONCONST)
    if (**iter && MEM_P (**iter))
      {
        if (found && !rtx_equal_p (*found, **iter))
          return NULL;
        found = *iter;
      }
  return found;
}

rtx *
compared_memory (rtx_insn *insn)
{
  rtx pattern = PATTERN (insn);
  if (GET_CODE (pattern) != SET || GET_CODE (SET_SRC (pattern)) != COMPARE
      || cfun->can_throw_non_call_exceptions)
    return NULL;
  rtx *place = sole_memory (&PATTERN (insn));
  return place && SCALAR_INT_MODE_P (GET_MODE (*place))
                 && known_le (GET_MODE_SIZE (GET_MODE (*place)), 8)
                 && !side_effects_p (XEXP (*place, 0))
             ? place
             : NULL;
}

static bool
can_unfold (rtx_insn *insn, cell_set spare)
{
  rtx *place = compared_memory (insn);
  if (!place || !spare)
    return false;
  validate_change (insn, place, lowest_register (spare, GET_MODE (*place)),
                   true);
  bool is_valid = verify_changes (0);
  cancel_changes (0);
  return is_valid;
}

/* Add the registers of ADDRESS to *CELLS.  Return whether it is no more than a
   sum of those and a small number.  */
static bool
is_plain_address (const_rtx address, cell_set *cells)
{
  switch (GET_CODE (address))
    {
    case REG:
      *cells |= cells_in (address);
      return GET_MODE (address) == DImode;
    case CONST_INT:
      return absu_hwi (INTVAL (address)) < max_displacement - 8;
    case PLUS:
    case MULT:
      return is_plain_address (XEXP (address, 0), cells)
             && is_plain_address (XEXP (address, 1), cells);
    default:
      return false;
    }
}

static bool
has_base (const_rtx address)
{
  return REG_P (address)
         || (GET_CODE (address) == PLUS
             && (has_base (XEXP (address, 0))
                 || has_base (XEXP (address, 1))));
}

static bool
has_unspec (const_rtx pattern)
{
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (iter, array, pattern, NONCONST)
    if (*iter
        && (GET_CODE (*iter) == UNSPEC || GET_CODE (*iter) == UNSPEC_VOLATILE))
      return true;
  return false;
}

/* An unspec may load more than it shows, or not fault.  A masked %rsp would
   hold up every later use of the stack.  */
static cell_set
maskable_address (rtx_insn *insn, const insn_facts &facts)
{
  if (!(facts.traits & INSN_LOADS) || facts.control != CONTROL_NEXT
      || has_unspec (PATTERN (insn)))
    return 0;
  rtx *place = sole_memory (&PATTERN (insn));
  cell_set cells = 0;
  if (!place || GET_MODE (*place) == BLKmode
      || !ADDR_SPACE_GENERIC_P (MEM_ADDR_SPACE (*place))
      || !is_plain_address (XEXP (*place, 0), &cells)
      || !has_base (XEXP (*place, 0)) || facts.sensitive != cells
      || (cells & (CELL_BIT (CELL_RSP) | ~GENERAL_CELLS))
      || (frame_pointer_needed && (cells & CELL_BIT (CELL_RBP))))
    return 0;
  return cells;
}

static bool
is_stack_base (const_rtx x)
{
  return REG_P (x)
         && (REGNO (x) == SP_REG
             || (frame_pointer_needed && REGNO (x) == BP_REG));
}

/* Whether INSN sets %rsp only as prologues, epilogues and alloca do.  A
   program can set it to anything, by a register variable.  */
static bool
stays_in_stack (const rtx_insn *insn)
{
  const_rtx set = set_of (stack_pointer_rtx, insn);
  if (!set)
    return true;
  if (GET_CODE (set) != SET || GET_MODE (SET_DEST (set)) != DImode)
    return false;
  const_rtx value = SET_SRC (set);
  if (!BINARY_P (value) || !is_stack_base (XEXP (value, 0)))
    return is_stack_base (value);
  const_rtx amount = XEXP (value, 1);
  if (GET_CODE (value) == PLUS && CONST_INT_P (amount))
    return true;
  /* With no clobber of the flags it is a lea.  */
  if (REGNO (XEXP (value, 0)) != SP_REG || set == PATTERN (insn))
    return false;
  return GET_CODE (value) == AND
             ? CONST_INT_P (amount) && INTVAL (amount) < 0
             : GET_CODE (value) == PLUS || GET_CODE (value) == MINUS;
}

static pickup
pickup_after (rtx_insn *call, bool is_cold)
{
  tree callee = callee_of (call);
  convention theirs = convention_of (callee);
  policy their_policy = policy_of (callee);
  if (is_cold || find_reg_note (call, REG_NORETURN, NULL_RTX))
    return PICKUP_NONE;
  if (theirs.returns_register)
    return PICKUP_RETURNED;
  if (!can_stack_carry_poison ()
      || (!is_poison_level (their_policy.mode.base) && !their_policy.cfi))
    return PICKUP_NONE;
  if (!policy_of (current_function_decl).cfi)
    return PICKUP_STACK;
  return theirs.leaves_return_address && ix86_using_red_zone ()
                 && !find_reg_note (call, REG_SETJMP, NULL_RTX)
             ? PICKUP_CHECKED
             : PICKUP_GUARDED;
}

/* The nops of a patchable entry become a call of unknown code, as that of
   mcount is.  */
static pickup
pickup_at_entry (bool is_cold)
{
  if (convention_of (current_function_decl).takes_register)
    return PICKUP_KEPT;
  return is_cold || crtl->profile
                 || crtl->patch_area_size > crtl->patch_area_entry
                 || !can_stack_carry_poison ()
             ? PICKUP_NONE
             : PICKUP_ENTRY;
}

/* The handover that the convention of a callee, or of this function, makes
   binding at the entry INDEX.  */
static handover
private_handover (const listing &listing, size_t index)
{
  rtx_insn *insn = listing.entries[index].last;
  if (!insn || !INSN_P (insn))
    return HANDOVER_NONE;
  if (CALL_P (insn) && convention_of (callee_of (insn)).takes_register)
    return HANDOVER_KEPT;
  return returnjump_p (insn)
                 && convention_of (current_function_decl).returns_register
             ? HANDOVER_RETURNED
             : HANDOVER_NONE;
}

static handover
public_handover (const insn_facts &facts, const poison_facts &poison)
{
  if (poison.is_cold || poison.is_busy || poison.has_live_flags
      || !can_stack_carry_poison ())
    return HANDOVER_NONE;
  if (facts.control == CONTROL_CALL)
    return HANDOVER_CALL;
  return facts.control == CONTROL_RETURN
                 || (facts.control == CONTROL_JUMP
                     && facts.target == NO_TARGET)
             ? HANDOVER_EXIT
             : HANDOVER_NONE;
}

/* The registers that the poison's code may change wherever they are dead.
   Under -fzero-call-used-regs one could keep a secret that GCC does not know
   to clear.  */
static cell_set
borrowable_cells ()
{
  cell_set cells = 0;
  if (flag_zero_call_used_regs > zero_regs_flags::SKIP
      || lookup_attribute ("zero_call_used_regs",
                           DECL_ATTRIBUTES (current_function_decl)))
    return 0;
  for (unsigned regno :
       { AX_REG, CX_REG, DX_REG, SI_REG, DI_REG, R8_REG, R9_REG, R10_REG })
    if (is_free_for_poison (regno))
      cells |= cell_of (regno);
  return cells;
}

/* Another value in the poison's register is borne only in straight code.  */
static bool
is_register_shared_widely (const listing &listing,
                           const vec<register_use> &uses)
{
  for (size_t i = 0; i < uses.length (); i++)
    {
      const listing_entry &entry = listing.entries[i];
      bool is_at_edge = i == 0 || entry.lead != entry.first
                        || (listing.facts[i].traits & INSN_RUN_INTO)
                        || listing.facts[i - 1].control != CONTROL_NEXT
                        || (entry.last && JUMP_P (entry.last));
      if (is_at_edge && (uses[i].live & poison_bit))
        return true;
    }
  return false;
}

static poison_facts
poison_facts_at (const listing &listing, const vec<register_use> &uses,
                 size_t index, cell_set held)
{
  const listing_entry &entry = listing.entries[index];
  const insn_facts &facts = listing.facts[index];
  const register_use &use = uses[index];
  cell_set live_after = index + 1 < uses.length () ? uses[index + 1].live : 0;

  poison_facts poison = {};
  poison.changed = use.changed;
  poison.has_live_flags = use.live & FLAG_CELLS;
  poison.is_busy = use.live & poison_bit;
  poison.is_cold = entry.is_cold;
  poison.runs_straight = entry.runs_straight && !(use.named & held);
  /* The facts of xbegin say that it may write anything, but it does not.  */
  poison.clobbers = !(live_after & poison_bit) && !poison.runs_straight
                    && facts.control != CONTROL_BRANCH
                    && (poison.is_busy || (use.changed & held)
                        || facts.control == CONTROL_CALL);
  poison.is_tracked_target = facts.traits & INSN_TABLE_TARGET;
  if (entry.kind == ENTRY_START)
    poison.pickup = pickup_at_entry (entry.is_cold);
  if (entry.kind != ENTRY_INSN)
    return poison;

  rtx_insn *insn = entry.first;
  poison.stays_in_stack = stays_in_stack (insn);
  poison.address = maskable_address (insn, facts);
  poison.can_unfold = can_unfold (insn, listing.spare[index]);
  poison.can_retest
      = facts.control == CONTROL_BRANCH && facts.condition != CONDITION_OTHER
        && listing.spare[index]
        && !((live_after | uses[facts.target].live) & FLAG_CELLS);
  poison.handover = private_handover (listing, index);
  if (poison.handover == HANDOVER_NONE)
    poison.handover = public_handover (facts, poison);
  if (facts.control == CONTROL_CALL)
    poison.pickup = pickup_after (insn, entry.is_cold);
  return poison;
}

/* A call or return that an asm statement has given a prefix is left to the
   filter, which knows only fences.  */
static bool
has_prefixed_transfer (const listing &listing)
{
  for (const listing_entry &entry : listing.entries)
    if (entry.kind == ENTRY_OPAQUE_ASM && entry.first != entry.last
        && (CALL_P (entry.last) || JUMP_P (entry.last)))
      return true;
  return !listing.jump_prefixes.is_empty ();
}

static bool
describe_poison (listing &listing)
{
  auto_vec<register_use> uses;
  find_register_uses (listing, uses);
  cell_set named = 0;
  for (const register_use &use : uses)
    named |= use.named;
  bool has_ones_register = is_free_for_poison (R10_REG) && !(named & ones_bit);
  if (has_prefixed_transfer (listing)
      || is_register_shared_widely (listing, uses)
      || (has_large_code_model () && !has_ones_register))
    return false;

  listing.has_ones_register = has_ones_register;
  cell_set held = poison_bit | (has_ones_register ? ones_bit : 0);
  cell_set borrowable = borrowable_cells () & ~held;
  for (const register_use &use : uses)
    listing.spare.safe_push (borrowable & ~use.live);
  for (size_t i = 0; i < uses.length (); i++)
    listing.poison.safe_push (poison_facts_at (listing, uses, i, held));
  track_jump_targets (listing);
  return true;
}

/* A callee that is only declared is taken to have the mode of this unit.  */
static void
mark_meetings (listing &listing)
{
  bool is_poison_code
      = is_poison_level (policy_of (current_function_decl).mode.base);
  for (size_t i = 0; i < listing.entries.length (); i++)
    {
      listing_entry &entry = listing.entries[i];
      insn_facts &facts = listing.facts[i];
      entry.bare_handover = private_handover (listing, i);
      if (entry.bare_handover != HANDOVER_NONE
          || (!is_poison_code && entry.kind == ENTRY_INSN
              && CALL_P (entry.first) && facts.control != CONTROL_NEXT
              && is_poison_level (
                  policy_of (callee_of (entry.first)).mode.base)))
        facts.traits |= INSN_MEETS_POISON | INSN_RETURNS_BARE;
    }
}

void
add_poison_facts (listing &listing)
{
  if (!can_keep_poison () || !describe_poison (listing))
    mark_meetings (listing);
}
