/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finds where the flags and a spare register are free for the poison's code,
   where something else has the poison's register, and which entries and return
   sites can have a check.  */

#include "gcc/poison/facts.h"

#include "gcc/poison/handover.h"
#include "gcc/poison/liveness.h"
#include "gcc/poison/reserve.h"
#include "gcc/poison/targets.h"
#include "gcc/rtl/callees.h"
#include "gcc/rtl/facts.h"
#include "gcc/settings.h"

static const cell_set poison_bit = CELL_BIT (POISON_REGISTER);
static const cell_set ones_bit = CELL_BIT (ONES_REGISTER);

/* With this, an access through registers of all ones stays within the page at
   either end of the address space.  */
static const HOST_WIDE_INT max_displacement = 4096 - 64;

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

/* Whether the entry at INDEX loads the low half of CELLS and clears the rest.
 */
static bool
zero_extends (const listing &listing, size_t index, cell_set cells)
{
  const listing_entry &entry = listing.entries[index];
  rtx set = entry.kind == ENTRY_INSN ? PATTERN (entry.first) : NULL_RTX;
  if (!set || GET_CODE (set) != SET || !REG_P (SET_DEST (set))
      || GET_MODE (SET_DEST (set)) != SImode)
    return false;
  return MEM_P (SET_SRC (set)) && cells_in (SET_DEST (set)) == cells;
}

/* A mask sets the flags as a test of its register would.  A narrow value must
   have zeros above it, and its sign must not be asked for.  */
static bool
is_test (const listing &listing, size_t index)
{
  const listing_entry &entry = listing.entries[index];
  rtx set = PATTERN (entry.first);
  if (GET_CODE (set) != SET || GET_CODE (SET_SRC (set)) != COMPARE
      || XEXP (SET_SRC (set), 1) != const0_rtx)
    return false;
  rtx operand = XEXP (SET_SRC (set), 0);
  bool is_wide = GET_MODE (operand) == DImode;
  if (!is_wide && GET_MODE (SET_DEST (set)) != CCZmode)
    return false;
  return MEM_P (operand)
         || (REG_P (operand)
             && (is_wide
                 || (GET_MODE (operand) == SImode && entry.lead == entry.first
                     && zero_extends (listing, index - 1,
                                      cells_in (operand)))));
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
      return absu_hwi (INTVAL (address)) <= max_displacement;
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
   hold up every later use of the stack.  The host of an enclave maps what it
   likes at the lowest addresses, and so may a kernel's guest.  */
static cell_set
maskable_address (rtx_insn *insn, const insn_facts &facts)
{
  if (!(facts.traits & INSN_LOADS) || facts.control != CONTROL_NEXT
      || has_unspec (PATTERN (insn))
      || policy_of (current_function_decl).is_freestanding)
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

/* The nops of a patchable entry become a call of unknown code, as that of
   mcount is.  A kernel makes that call a nop unless it traces the function, so
   the tag mostly gets past it.  */
static check
check_at_entry ()
{
  if (policy_of (current_function_decl).is_kernel)
    return crtl->profile && !targetm.profile_before_prologue () ? CHECK_NONE
                                                                : CHECK_KERNEL;
  if (crtl->profile || crtl->patch_area_size > crtl->patch_area_entry
      || lookup_attribute ("ms_hook_prologue",
                           DECL_ATTRIBUTES (current_function_decl)))
    return CHECK_NONE;
  return own_summary ().is_local ? CHECK_POISON : CHECK_TAG;
}

/* A callee that takes no tag gives none back.  In a kernel an indirect call
   hands over all ones, and its callee is no different for that.  */
static bool
returns_tag (const listing &listing, size_t call)
{
  return listing.facts[call].control == CONTROL_CALL
         && listing.facts[call].handover
                > (policy_of (current_function_decl).is_kernel
                       ? HANDOVER_NEEDLESS
                       : HANDOVER_ONES)
         && !calls_likely_assembly (listing.entries[call].first)
         && !find_reg_note (listing.entries[call].first, REG_NORETURN,
                            NULL_RTX);
}

/* The check that may follow the entry at INDEX.  A call that returns twice has
   an endbr64 at its site.  */
static check
check_after (const listing &listing, size_t index)
{
  const listing_entry &entry = listing.entries[index];
  if (entry.is_cold || entry.kind == ENTRY_END)
    return CHECK_NONE;
  bool is_site = entry.kind == ENTRY_INSN && index && entry.lead == entry.first
                 && (listing.facts[index].traits & INSN_PINNED)
                 && returns_tag (listing, index - 1);
  check wanted = entry.kind == ENTRY_START                 ? check_at_entry ()
                 : is_site || returns_tag (listing, index) ? CHECK_TAG
                                                           : CHECK_NONE;
  return wanted == CHECK_TAG && !scratch_at (listing, index + 1) ? CHECK_NONE
                                                                 : wanted;
}

/* Under -fzero-call-used-regs a borrowed register could keep a secret that GCC
   does not know to clear.  An address of code is no secret.  */
static bool
may_borrow_for_data ()
{
  return flag_zero_call_used_regs <= zero_regs_flags::SKIP
         && !lookup_attribute ("zero_call_used_regs",
                               DECL_ATTRIBUTES (current_function_decl));
}

/* The registers that the poison's code may change wherever they are dead.  */
static cell_set
borrowable_cells ()
{
  cell_set cells = 0;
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
  poison.check = check_after (listing, index);
  if (entry.kind != ENTRY_INSN)
    return poison;

  cell_set spare = may_borrow_for_data () ? listing.spare[index] : 0;
  poison.address = maskable_address (entry.first, facts);
  poison.can_unfold = can_unfold (entry.first, spare);
  poison.is_test = is_test (listing, index);
  poison.can_fork = facts.control == CONTROL_BRANCH
                    && facts.condition != CONDITION_OTHER && spare
                    && !((live_after | uses[facts.target].live) & FLAG_CELLS);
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

void
add_poison_facts (listing &listing)
{
  if (!can_keep_poison ())
    return;
  auto_vec<register_use> uses;
  find_register_uses (listing, uses);

  /* A kernel's asm statements often give up %r10, and it is set again behind
     them.  Its constants may lie among data that is written at boot.  */
  bool is_kernel = policy_of (current_function_decl).is_kernel;
  cell_set named = 0;
  for (const register_use &use : uses)
    named |= is_kernel ? use.read : use.named;
  bool has_ones_register = is_free_for_poison (R10_REG) && !(named & ones_bit);
  if (has_prefixed_transfer (listing)
      || is_register_shared_widely (listing, uses)
      || ((has_large_code_model () || is_kernel) && !has_ones_register))
    return;

  listing.has_ones_register = has_ones_register;
  cell_set held = poison_bit | (has_ones_register ? ones_bit : 0);
  cell_set borrowable = borrowable_cells () & ~held;
  for (const register_use &use : uses)
    listing.spare.safe_push (borrowable & ~use.live);
  for (size_t i = 0; i < uses.length (); i++)
    {
      listing.poison.safe_push (poison_facts_at (listing, uses, i, held));
      handover &best = listing.facts[i].handover;
      if (best == HANDOVER_SYMBOL && !scratch_at (listing, i))
        best = HANDOVER_ONES;
    }
  track_jump_targets (listing);
}
