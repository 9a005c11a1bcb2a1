/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Builds in RTL what the core has placed: guards ahead of and after insns, and
   the stubs that core/place/common/stubs.h describes.  */

#include "gcc/harden/emit.h"

#include "gcc/output/stream.h"
#include "gcc/poison/emit.h"
#include "gcc/poison/tables.h"
#include "gcc/rtl/insert.h"
#include "gcc/settings.h"

static void
emit_fence (fence_reason reason)
{
  if (reason == FENCE_NONE)
    return;
  dialect spelling = output_dialect ();
  text_buffer text = {};
  buffer_puts (&text, MARK_OWN);
  spell_fence (&text, &spelling, reason);
  emit_own (text);
}

/* Add GUARD to the open sequence.  Its moves act when WRONG_EDGE holds.  */
static void
emit_guard (const listing &listing, const edge_guard &guard,
            condition wrong_edge)
{
  if (guard.updates)
    emit_update (listing, wrong_edge);
  emit_fence (guard.fence);
  emit_poison_masks (listing, guard.poison_masks);
  for (cell_set rest = guard.masks; rest; rest &= rest - 1)
    {
      dialect spelling = output_dialect ();
      text_buffer text = {};
      buffer_puts (&text, MARK_OWN);
      spell_mask (&text, &spelling, wrong_edge, (cell)__builtin_ctzll (rest));
      emit_own (text);
    }
}

/* Open a stub, with a jump to PAST over it unless that is null.  Otherwise a
   jump of GCC's may stand ahead, which -mharden-sls alone leaves bare.  */
static void
keep_out_of_stub (rtx past)
{
  const policy policy = policy_of (current_function_decl);
  if (past)
    emit_jump_to (past);
  if (past || !stops_straight_lines (&policy))
    emit_trap ();
}

static void
emit_taken_guard (const listing &listing, const placement *placements,
                  size_t index)
{
  emit_guard (listing, placements[index].taken,
              negated_condition (listing.facts[index].condition));
}

static void
redirect_branch (rtx_insn *branch, rtx stub)
{
  /* The core asks for no stub on any other shape, such as xbegin or a branch
     that jumps when its condition fails.  */
  gcc_assert (any_condjump_p (branch)
              && GET_CODE (XEXP (SET_SRC (pc_set (branch)), 1)) == LABEL_REF);
  LABEL_NUSES (stub)++;
  XEXP (SET_SRC (pc_set (branch)), 1) = gen_rtx_LABEL_REF (VOIDmode, stub);
  JUMP_LABEL (branch) = stub;
}

/* Start the stub of the branch at INDEX in the open sequence.  */
static rtx_code_label *
emit_stub (const listing &listing, const placement *placements, size_t index)
{
  rtx_code_label *stub = gen_label_rtx ();
  redirect_branch (listing.entries[index].first, stub);
  emit_label (stub);
  emit_taken_guard (listing, placements, index);
  return stub;
}

static void
insert_stub_before_target (const listing &listing, const placement *placements,
                           size_t index)
{
  rtx_insn *branch = listing.entries[index].first;
  rtx label = JUMP_LABEL (branch);
  size_t target = listing.facts[index].target;
  start_sequence ();
  if (target && placements[target - 1].slides_on)
    emit_slide (listing, negated_condition (listing.facts[index].condition));
  else
    keep_out_of_stub (target == 0 || falls_through (&listing.facts[target - 1])
                          ? label
                          : NULL_RTX);
  rtx_code_label *stub = emit_stub (listing, placements, index);
  insert_sequence (listing.entries[target].lead, branch);

  /* GCC has chosen alignments by label number.  The stub takes over the
     loop's, or the padding would run in each round.  */
  if (!listing.facts[target].entry_unsafe)
    std::swap (CODE_LABEL_NUMBER (stub), CODE_LABEL_NUMBER (label));
}

/* Insert a stub that ends with a jump to the target.  */
static void
insert_jumping_stub (const listing &listing, const placement *placements,
                     size_t index)
{
  const placement &placement = placements[index];
  rtx_insn *branch = listing.entries[index].first;
  rtx label = JUMP_LABEL (branch);
  rtx_code_label *past
      = placement.stub == STUB_BESIDE_BRANCH ? gen_label_rtx () : NULL;
  start_sequence ();
  keep_out_of_stub (past);
  emit_stub (listing, placements, index);
  emit_jump_to (label);
  emit_trap ();
  if (past)
    emit_label (past);
  insert_sequence (
      listing.entries[past ? index + 1 : placement.stub_home].lead, branch);
}

static void
insert_taken_guards (const listing &listing, const placement *placements)
{
  for (size_t i = 0; i < listing.facts.length (); i++)
    if (placements[i].stub == STUB_IN_TARGET)
      {
        start_sequence ();
        emit_taken_guard (listing, placements, i);
        insert_sequence (listing.entries[listing.facts[i].target].first,
                         listing.entries[i].first);
      }
    else if (placements[i].stub == STUB_OUT_OF_LINE
             || placements[i].stub == STUB_BESIDE_BRANCH)
      insert_jumping_stub (listing, placements, i);

  /* These come last, so that nothing gets between one and its target.  */
  for (size_t i = 0; i < listing.facts.length (); i++)
    if (placements[i].stub == STUB_BEFORE_TARGET)
      insert_stub_before_target (listing, placements, i);
    else if (placements[i].stub == STUB_SHARED)
      redirect_branch (
          listing.entries[i].first,
          JUMP_LABEL (listing.entries[placements[i].stub_home].first));
}

static void
insert_around (const listing &listing, const placement *placements,
               size_t index)
{
  const listing_entry &entry = listing.entries[index];
  const placement &placement = placements[index];
  /* Only text can be taken apart, and a final phantom has no insn.  */
  gcc_assert (placement.inside == FENCE_NONE);
  gcc_assert (entry.last || !has_code (&placement.next));

  start_sequence ();
  emit_before_fence (listing, index, placement.poison);
  emit_fence (placement.before);
  emit_poison_uses (listing, index, placement.poison);
  insert_sequence (entry.first, entry.first);
  if (!entry.last)
    return;

  start_sequence ();
  emit_pickup (listing, index, placement.poison);
  emit_guard (listing, placement.next, listing.facts[index].condition);
  insert_sequence (NEXT_INSN (entry.last), entry.last);
}

void
emit_placements (const listing &listing, const placement *placements)
{
  insert_landings (listing, placements);
  insert_taken_guards (listing, placements);
  for (size_t i = 0; i < listing.facts.length (); i++)
    insert_around (listing, placements, i);
  finish_poison (listing);
}
