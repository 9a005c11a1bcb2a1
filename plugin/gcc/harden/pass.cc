/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The hardening pass.  In mode `flow' it turns

               mov    (%rdi), %rax                  lfence
               test   %rax, %rax                    mov    (%rdi), %rax
               je     .L2                           lfence
               mov    (%rax), %eax       into       test   %rax, %rax
       .L2:    ret                                  je     .L2
                                                    cmove  %rsp, %rax
                                                    mov    (%rax), %eax
                                            .L2:    shl    $0, (%rsp)
                                                    lfence
                                                    ret

   It lists the instructions with their facts, lets the core choose, and emits
   what was chosen.  Then it tells the filter what it assumed around each insn,
   so that one which prints more than RTL shows can be hardened on its own.
   The return sequence and the traps are written there too, since only the text
   tells a `ret' from a thunk, and shows a trap of GCC's own.

   The pass runs just before branch shortening.  Every pass that adds or moves
   an instruction is over by then, the machine reorganization and the insertion
   of endbr among them, and unwind information is still to be computed, so the
   stubs get theirs.  */

#include "gcc/harden/pass.h"

#include "gcc/poison/facts.h"
#include "gcc/poison/handover.h"
#include "gcc/rtl/asm_text.h"
#include "gcc/rtl/callees.h"
#include "gcc/rtl/calls.h"
#include "gcc/rtl/dump.h"
#include "gcc/harden/emit.h"
#include "gcc/rtl/hints.h"
#include "gcc/rtl/insert.h"
#include "gcc/rtl/local.h"
#include "gcc/rtl/pass.h"
#include "gcc/rsb/rsb.h"
#include "gcc/settings.h"
#include "gcc/output/stream.h"
#include "gcc/gaps/trampolines.h"

static piece
piece_for (piece_kind kind, const policy &policy, const insn_facts &facts,
           const placement &placement, location_t location)
{
  piece piece = {};
  piece.kind = kind;
  piece.policy = policy;
  piece.entry_unsafe = placement.unsafe;
  piece.exit_safe = placement.relied_on;
  piece.follows_lfence = placement.follows_lfence;
  piece.traps = placement.traps;
  piece.may_access = facts.traits & (INSN_LOADS | INSN_STORES);
  piece.is_call = facts.control == CONTROL_CALL;
  piece.frequency = facts.frequency;
  piece.origin = LOCATION_LOCUS (location) > BUILTINS_LOCATION
                     ? location
                     : DECL_SOURCE_LOCATION (current_function_decl);

  /* A variant chooses its fences by block, which one insn does not show.  */
  if (kind == PIECE_INSN && guaranteed_level (policy.mode) == LEVEL_NONE)
    piece.policy.mode = { LEVEL_NONE, 0 };
  return piece;
}

/* Code that may change the poison's register may make a call too.  The poison
   is not kept for its sake, so it needs a barrier for that.  */
static void
forget_poison (const listing &listing, size_t index, piece &piece)
{
  if (!listing.poison.is_empty () && listing.poison[index].clobbers
      && !piece.follows_lfence)
    piece.entry_unsafe |= POISON_CELL;
}

/* The piece of the insn at INDEX.  Placement has seen to rule P6 for a
   transfer of control, and a tag also takes the place of the fence of `cfi'.
   A thunk that is printed inline has jumps of its own, and keeps that fence.
 */
static piece
piece_for_insn (const listing &listing, size_t index, const policy &policy,
                const placement &placement)
{
  const insn_facts &facts = listing.facts[index];
  const listing_entry &entry = listing.entries[index];
  piece piece = piece_for (PIECE_INSN, policy, facts, placement,
                           INSN_LOCATION (entry.first));
  forget_poison (listing, index, piece);
  add_hint (piece, entry.first);
  piece.has_own_thunks
      = cfun->machine->function_return_type == indirect_branch_thunk;

  /* In its text alone, a tail call looks like any other indirect jump.  */
  if (facts.control == CONTROL_JUMP
      && needs_only_safe_target (&policy, &facts))
    piece.policy = {};
  if (facts.control == CONTROL_NEXT)
    return piece;
  piece.entry_unsafe &= ~POISON_CELL;
  piece.exit_safe &= ~POISON_CELL;
  if (listing.poison.is_empty ())
    return piece;
  piece.policy.cfi &= (facts.control == CONTROL_RETURN
                           ? cfun->machine->function_return_type
                           : cfun->machine->indirect_branch_type)
                      == indirect_branch_thunk_inline;
  return piece;
}

/* Have the filter take the insns from FIRST to LAST as PIECE.  */
static void
mark_asm (rtx_insn *first, rtx_insn *last, const piece &piece)
{
  text_buffer mark = {};
  buffer_printf (&mark, MARK_BEGIN "%zu", announce_asm (piece));
  emit_text_before (buffer_text (&mark), first);
  emit_text_after (MARK_END, last);
  buffer_free (&mark);
}

/* Tell the filter about each instruction.  An asm statement gets marks around
   it, which take its place in the listing so that fences stay outside them. */
static void
announce_pieces (listing &listing, const placement *placements,
                 const policy &policy)
{
  const rtx_insn *marked = NULL;
  for (size_t i = 0; i < listing.entries.length (); i++)
    {
      listing_entry &entry = listing.entries[i];
      const insn_facts &facts = listing.facts[i];
      if (entry.kind == ENTRY_INSN)
        announce_insn (entry.first,
                       piece_for_insn (listing, i, policy, placements[i]));
      if (entry.kind != ENTRY_OPAQUE_ASM && entry.kind != ENTRY_DESCRIBED_ASM)
        continue;

      piece_kind kind
          = entry.kind == ENTRY_OPAQUE_ASM ? PIECE_ASM : PIECE_DESCRIBED_ASM;
      if (entry.first != marked)
        {
          piece piece = piece_for (kind, policy, facts, placements[i],
                                   asm_location (entry.first));
          forget_poison (listing, i, piece);
          if (entry.first == entry.last)
            piece.overwritten = overwritten_by_asm (entry.first);
          mark_asm (entry.first, entry.last, piece);
        }
      marked = entry.first;
      if (entry.lead == entry.first)
        entry.lead = PREV_INSN (entry.first);
      entry.first = PREV_INSN (entry.first);
      entry.last = NEXT_INSN (entry.last);
    }
}

/* Move each prefix past the fence of its jump, and make the two one piece.  */
static void
rejoin_prefixes (const listing &listing, const placement *placements,
                 const policy &policy)
{
  for (const jump_prefix &prefix : listing.jump_prefixes)
    {
      rtx_insn *jump = listing.entries[prefix.jump].first;
      if (PREV_INSN (jump) != prefix.last)
        reorder_insns_nobb (prefix.first, prefix.last, PREV_INSN (jump));
      mark_asm (prefix.first, jump,
                piece_for (PIECE_ASM, policy, listing.facts[prefix.jump],
                           placements[prefix.jump],
                           asm_location (prefix.first)));
    }
}

/* A new insn takes the basic block of its neighbor, which may have none or be
   a debug note.  Atom's choice between mov and lea needs a block, and
   -fcompare-debug the same one with and without -g.  */
static void
assign_blocks_to_new_insns (int first_uid)
{
  basic_block block = ENTRY_BLOCK_PTR_FOR_FN (cfun)->next_bb;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (NOTE_INSN_BASIC_BLOCK_P (insn))
      block = NOTE_BASIC_BLOCK (insn);
    else if (INSN_UID (insn) >= first_uid && !BARRIER_P (insn))
      set_block_for_insn (insn, block);
}

/* -ftree-parallelize-loops gives the functions it makes no attributes.  */
static void
pass_on_to_parallel_loops ()
{
  for (cgraph_node *node : cgraph_new_nodes)
    if (node->parallelized_function && !DECL_ATTRIBUTES (node->decl))
      pass_on_settings (current_function_decl, node->decl);
}

static void
mark_cold_part (const listing &listing)
{
  for (const listing_entry &entry : listing.entries)
    if (entry.kind == ENTRY_END && entry.first)
      emit_text_before (MARK_COLD, entry.first);
}

static void
harden_function ()
{
  const int first_new_uid = get_max_uid ();
  function_plan plan = {};
  const policy policy = policy_of (current_function_decl);
  plan.claim.policy = policy;
  plan.is_placed = true;
  plan.is_profiled = crtl->profile;
  plan.trampolines = plan.tally.gaps = report_trampolines ();
  insert_rsb_sequences (plan);
  if (is_poison_level (policy.mode.base))
    shield_cold_part ();

  listing listing;
  list_function (listing);
  add_handovers (listing);
  add_poison_facts (listing);
  describe_calls (listing, policy);
  plan.claim.properties
      = (listing.poison.is_empty () ? 0 : PROPERTY_POISON)
        | (hands_over_everywhere (listing) ? PROPERTY_HANDOVER : 0)
        | (own_summary ().is_local ? HINT_LOCAL : 0);
  add_held_labels (plan);
  code code = code_of (listing);
  placement *placements = place (&code, &policy);
  if (dump_file)
    dump_placements (dump_file, listing, placements, policy);

  tally_placements (&plan.tally, &code, placements);

  announce_function (plan);
  announce_pieces (listing, placements, policy);
  emit_placements (listing, placements);
  rejoin_prefixes (listing, placements, policy);
  mark_cold_part (listing);
  assign_blocks_to_new_insns (first_new_uid);
  pass_on_to_parallel_loops ();
  free (placements);
}

void
register_hardening_pass (const char *plugin_name)
{
  watch_names_in_asm (plugin_name);
  (new function_pass ("seses", harden_function))
      ->insert_before (plugin_name, "shorten");
}
