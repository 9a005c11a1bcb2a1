/* SPDX-License-Identifier: GPL-3.0-or-later */
/* GCC's own liveness is out of date by the time of the hardening pass.  Nor
   will the facts of placement do: they say what may be written, and here it
   matters what surely is.  */

#include "gcc/poison/liveness.h"

#include "function-abi.h"

#include "gcc/poison/switches.h"
#include "gcc/rtl/facts.h"

static const cell_set followed = GENERAL_CELLS | FLAG_CELLS;

/* All that PATTERN names is read, but for a whole register that it sets. GCC's
   note_uses will not do: it overlooks the address in `bts $1, (%rax)'.  */
static cell_set
cells_read_by (const_rtx pattern)
{
  cell_set cells = 0;
  if (GET_CODE (pattern) == PARALLEL)
    for (int i = 0; i < XVECLEN (pattern, 0); i++)
      cells |= cells_read_by (XVECEXP (pattern, 0, i));
  else if (GET_CODE (pattern) == SET && REG_P (SET_DEST (pattern)))
    cells = cells_in (SET_SRC (pattern));
  else if (GET_CODE (pattern) != CLOBBER || !REG_P (XEXP (pattern, 0)))
    cells = cells_in (pattern);
  return cells;
}

/* note_stores passes on the register inside a partial destination.  */
static void
note_write (rtx destination, const_rtx setter, void *data)
{
  register_use *use = static_cast<register_use *> (data);
  if (MEM_P (destination))
    return;
  use->changed |= cells_in (destination);
  if (REG_P (XEXP (setter, 0)))
    use->killed |= cells_in (destination);
}

static void
note_call (register_use &use, const rtx_insn *call)
{
  for (rtx link = CALL_INSN_FUNCTION_USAGE (call); link; link = XEXP (link, 1))
    if (GET_CODE (XEXP (link, 0)) != CLOBBER)
      use.read |= cells_in (XEXP (link, 0));
  function_abi abi = insn_callee_abi (call);
  for (unsigned regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++)
    if (GENERAL_REGNO_P (regno) && abi.clobbers_full_reg_p (regno))
      use.killed |= cell_of (regno);
}

static void
note_insn (register_use &use, rtx_insn *insn)
{
  /* A later insn of the same entry may read what an earlier one has set.  */
  use.read |= cells_read_by (PATTERN (insn));
  note_pattern_stores (PATTERN (insn), note_write, &use);
  use.named |= cells_in (PATTERN (insn));
  if (CALL_P (insn))
    note_call (use, insn);
  use.read |= index_of_switch (insn);
  use.named |= use.read;
}

static bool
is_asm (const listing_entry &entry)
{
  return entry.kind == ENTRY_OPAQUE_ASM || entry.kind == ENTRY_DESCRIBED_ASM;
}

/* Some programs pass values from one asm statement to the next without telling
   GCC, and work for as long as nothing else wants the register.  */
static void
note_asm (register_use &use, const listing &listing, size_t index)
{
  const listing_entry &entry = listing.entries[index];
  cell_set undeclared = entry.named_in_text & ~use.named;
  use.named |= undeclared;
  use.read |= undeclared | listing.facts[index].inputs;
  if (entry.kind == ENTRY_DESCRIBED_ASM)
    {
      use.read |= listing.facts[index].sensitive;
      use.killed &= listing.facts[index].written & ~listing.facts[index].kept;
    }
  else
    {
      use.read |= (CELL_BIT (CELL_R10) - 1) & ~use.killed;
      if (index && is_asm (listing.entries[index - 1]))
        use.read |= FLAG_CELLS;
    }
}

static register_use
use_at (const listing &listing, size_t index)
{
  const listing_entry &entry = listing.entries[index];
  const insn_facts &facts = listing.facts[index];
  register_use use = {};
  if (entry.kind == ENTRY_INSN || is_asm (entry))
    for (rtx_insn *insn = entry.first; insn != NEXT_INSN (entry.last);
         insn = NEXT_INSN (insn))
      if (NONDEBUG_INSN_P (insn))
        note_insn (use, insn);
  if (is_asm (entry))
    note_asm (use, listing, index);
  if (entry.kind == ENTRY_MCOUNT)
    use.read = CELL_BIT (CELL_R10) - 1;
  if (facts.control == CONTROL_CALL)
    use.killed |= FLAG_CELLS;
  if (facts.control == CONTROL_RETURN)
    use.read |= CELL_BIT (CELL_RAX) | CELL_BIT (CELL_RDX);
  use.changed |= use.killed | facts.written | CELL_BIT (CELL_RSP);
  use.read &= followed;
  return use;
}

/* Whether the entry at INDEX may go to any label that a table or the program
   knows.  */
static bool
dispatches (const listing &listing, size_t index)
{
  const listing_entry &entry = listing.entries[index];
  return entry.last && JUMP_P (entry.last)
         && (entry.kind != ENTRY_INSN
             || (listing.facts[index].traits & INSN_INDIRECT));
}

/* Each set only grows, and has few members, so the work is linear.  The last
   node stands between the indirect jumps and all their targets.  */
void
find_register_uses (const listing &listing, vec<register_use> &uses)
{
  const size_t count = listing.facts.length ();
  auto_vec<size_t> first_jump (count + 1), next_jump (count), pending;
  for (size_t i = 0; i <= count; i++)
    first_jump.quick_push (NO_TARGET);
  for (size_t i = 0; i < count; i++)
    {
      size_t target
          = dispatches (listing, i) ? count : listing.facts[i].target;
      next_jump.quick_push (target == NO_TARGET ? target : first_jump[target]);
      if (target != NO_TARGET)
        first_jump[target] = i;
      uses.safe_push (use_at (listing, i));
      uses[i].live = uses[i].read;
      pending.safe_push (i);
    }
  uses.safe_push ({});

  while (!pending.is_empty ())
    {
      size_t at = pending.pop ();
      auto pass_back = [&] (size_t before) {
        cell_set added
            = uses[at].live & ~uses[before].killed & ~uses[before].live;
        uses[before].live |= added;
        if (added)
          pending.safe_push (before);
      };
      for (size_t jump = first_jump[at]; jump != NO_TARGET;
           jump = next_jump[jump])
        pass_back (jump);
      if (at == 0 || at == count)
        continue;
      if (falls_through (&listing.facts[at - 1]))
        pass_back (at - 1);
      if (listing.facts[at].entry_unsafe
          || (listing.facts[at].traits & INSN_TABLE_TARGET))
        pass_back (count);
    }
  uses.pop ();
}
