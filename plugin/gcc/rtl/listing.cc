/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Lists the insns of a function in layout order, and links each jump to its
   target.  GCC's own flow graph will not do here.  It has no edge out of a
   noreturn call or an unreachable block, where the machine just runs on.  */

#include "gcc/rtl/listing.h"

#include "gcc/rtl/asm_text.h"
#include "gcc/rtl/facts.h"
#include "gcc/output/stream.h"
#include "gcc/settings.h"

/* Keeps the costs finite in deep loops.  */
static const double max_frequency = 1e9;

struct lister
{
  listing &out;
  auto_vec<rtx_insn *> entered_labels;
  auto_vec<rtx_insn *> table_labels;
  rtx_insn *lead;

  /* The asm statements that belong to the next insn.  */
  rtx_insn *prefix;
  rtx_insn *last_prefix;
  bool has_label_after_prefix;
  float frequency;

  /* An asm statement may have changed how the assembler reads later ones.  */
  bool is_context_stale;

  bool is_cold;
  bool lacks_start;
  cell_set named_in_text; /* By the asm statements of the next entry.  */
};

static void
add_entry (lister &lister, entry_kind kind, rtx_insn *first, rtx_insn *last,
           insn_facts facts)
{
  facts.frequency = lister.frequency;
  facts.target = NO_TARGET;
  if (!lister.out.entries.is_empty ()
      && lister.out.entries.last ().kind == ENTRY_END)
    facts.traits |= INSN_RUN_INTO;
  lister.out.facts.safe_push (facts);
  lister.out.entries.safe_push ({ kind, lister.lead ? lister.lead : first,
                                  first, last, lister.is_cold, false,
                                  lister.named_in_text });
  lister.named_in_text = 0;
  lister.lead = NULL;
}

/* Add code that the filter hardens, and after which anything may be unsafe. */
static void
add_opaque (lister &lister, entry_kind kind, rtx_insn *first, rtx_insn *last)
{
  insn_facts facts = {};
  facts.sensitive = CELL_BIT (CELL_RSP);
  facts.written = ALL_BUT_RSP;
  facts.traits = INSN_PHANTOM | INSN_OPAQUE;
  add_entry (lister, kind, first, last, facts);
}

/* Close the open prefix, which ends with LAST.  */
static void
add_prefixed (lister &lister, rtx_insn *last)
{
  add_opaque (lister, ENTRY_OPAQUE_ASM, lister.prefix,
              last ? last : lister.last_prefix);
  lister.prefix = NULL;
  lister.has_label_after_prefix = false;
}

static void
add_end (lister &lister, rtx_insn *note)
{
  if (lister.prefix)
    add_prefixed (lister, NULL);
  insn_facts facts = {};
  facts.control = CONTROL_STOP;
  facts.traits = INSN_PHANTOM | INSN_ENDS_SECTION;
  add_entry (lister, ENTRY_END, note, note, facts);
}

static void
note_label_uses (lister &lister, const_rtx pattern)
{
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (iter, array, pattern, ALL)
    if (*iter && GET_CODE (*iter) == LABEL_REF
        && !LABEL_REF_NONLOCAL_P (*iter))
      lister.entered_labels.safe_push (label_ref_label (*iter));
}

static cell_set
poison_registers_in (const char *text)
{
  return (strcasestr (text, "r11") ? CELL_BIT (CELL_R11) : 0)
         | (strcasestr (text, "r10") ? CELL_BIT (CELL_R10) : 0);
}

static void
add_asm (lister &lister, rtx_insn *insn)
{
  text_buffer text = {};
  asm_description description;
  bool is_valid = expand_asm_text (insn, &text);
  const policy policy = policy_of (current_function_decl);
  describe_asm (output_context (), buffer_text (&text), &policy, &description);
  bool is_empty = is_valid && !text.length;
  if (lister.is_context_stale && description.count)
    description.is_simple = description.runs_straight = false;
  for (size_t i = 0; i < description.count; i++)
    {
      insn_facts &facts = description.insns[i];
      bool is_landing = facts.traits & INSN_PINNED;
      facts.entry_unsafe = is_landing ? ALL_BUT_RSP : 0;
      description.is_simple &= !is_landing || description.count == 1;

      /* A system call overwrites %r11, whatever the statement declares.  */
      description.runs_straight
          &= !is_landing && !(facts.written & CELL_BIT (POISON_REGISTER));
    }
  lister.named_in_text |= poison_registers_in (buffer_text (&text));
  if (!description.is_simple && !description.keeps_context
      && strpbrk (buffer_text (&text), ".="))
    lister.is_context_stale = true;
  buffer_free (&text);
  note_label_uses (lister, PATTERN (insn));

  if (is_empty)
    return;
  if (description.ends_with_prefix)
    {
      lister.prefix = lister.prefix ? lister.prefix : insn;
      lister.last_prefix = insn;
    }
  else if (lister.prefix)
    add_prefixed (lister, insn);
  else if (!is_valid || !description.is_simple)
    {
      add_opaque (lister, ENTRY_OPAQUE_ASM, insn, insn);
      lister.out.entries.last ().runs_straight
          = is_valid && description.runs_straight;
      for (size_t i = 0; i < description.count; i++)
        lister.out.facts.last ().traits
            |= description.insns[i].traits & INSN_SWITCHES_STACK;
    }
  else if (!description.count)
    {
      insn_facts facts = {};
      facts.traits = INSN_PHANTOM;
      add_entry (lister, ENTRY_DESCRIBED_ASM, insn, insn, facts);
    }
  else
    for (size_t i = 0; i < description.count; i++)
      {
        description.insns[i].traits |= i ? INSN_PINNED : 0;
        add_entry (lister, ENTRY_DESCRIBED_ASM, insn, insn,
                   description.insns[i]);
      }
}

/* Any indirect branch of the program may be mispredicted to an endbr64, so
   each is an entry.  In asm it is the one instruction that is pinned.  */
static insn_facts
facts_with_landing (rtx_insn *insn)
{
  insn_facts facts = facts_of (insn);
  if (GET_CODE (PATTERN (insn)) == UNSPEC_VOLATILE
      && XINT (PATTERN (insn), 1) == UNSPECV_NOP_ENDBR)
    facts.entry_unsafe = ALL_BUT_RSP;
  return facts;
}

static void
add_insn (lister &lister, rtx_insn *insn)
{
  if (lister.prefix && JUMP_P (insn) && !lister.has_label_after_prefix)
    {
      lister.out.jump_prefixes.safe_push (
          { lister.prefix, lister.last_prefix, lister.out.facts.length () });
      lister.prefix = NULL;
    }
  if (!JUMP_P (insn) || lister.prefix)
    note_label_uses (lister, PATTERN (insn));
  if (lister.prefix)
    add_prefixed (lister, insn);
  else
    add_entry (lister, ENTRY_INSN, insn, insn, facts_with_landing (insn));
}

static void
add_label (lister &lister, rtx_insn *label)
{
  lister.out.index_of_label[INSN_UID (label)] = lister.out.facts.length () + 1;
  /* The filter gets the prefix, the label and the insn as one piece.  */
  if (lister.prefix && LABEL_P (label))
    {
      lister.has_label_after_prefix = true;
      lister.last_prefix = label;
    }
  if (!lister.lead && !lister.has_label_after_prefix)
    lister.lead = label;
  if (LABEL_P (label) && LABEL_PRESERVE_P (label))
    lister.entered_labels.safe_push (label);
}

static bool
has_profile ()
{
  return profile_status_for_fn (cfun) != PROFILE_ABSENT
         && ENTRY_BLOCK_PTR_FOR_FN (cfun)->count.nonzero_p ();
}

/* A measured profile calls cold whatever its training run did not reach.  Only
   the source is trusted, since a fence in hot code costs much.  */
static bool
is_profile_measured ()
{
  return flag_branch_probabilities || flag_auto_profile;
}

static bool
is_cold_block (basic_block block)
{
  return !is_profile_measured () && probably_never_executed_bb_p (cfun, block);
}

void
shield_cold_part ()
{
  if (!crtl->has_bb_partition || !is_profile_measured ())
    return;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (NOTE_P (insn) && NOTE_KIND (insn) == NOTE_INSN_SWITCH_TEXT_SECTIONS)
      emit_barrier_after (
          emit_insn_after_noloc (targetm.gen_trap (), insn, NULL));
}

static void
add_note (lister &lister, rtx_insn *note)
{
  switch (NOTE_KIND (note))
    {
    case NOTE_INSN_BASIC_BLOCK:
      lister.is_cold = is_cold_block (NOTE_BASIC_BLOCK (note));
      if (has_profile () && NOTE_BASIC_BLOCK (note)->count.initialized_p ())
        {
          sreal runs = NOTE_BASIC_BLOCK (note)->count.to_sreal_scale (
              ENTRY_BLOCK_PTR_FOR_FN (cfun)->count);
          lister.frequency = MIN (runs.to_double (), max_frequency);
        }
      break;
    case NOTE_INSN_DELETED_LABEL:
      add_label (lister, note);
      break;
    case NOTE_INSN_PROLOGUE_END:
      if (crtl->profile && !targetm.profile_before_prologue ())
        add_opaque (lister, ENTRY_MCOUNT, note, note);
      break;
    case NOTE_INSN_SWITCH_TEXT_SECTIONS:
      add_end (lister, note);
      break;
    default:
      break;
    }
}

/* Whether INSN may come ahead of the code that picks up the poison.  A label
   may not, or a loop would repeat that code.  */
static bool
may_precede_start (rtx_insn *insn)
{
  if (NOTE_P (insn))
    return NOTE_KIND (insn) != NOTE_INSN_DELETED_LABEL
           && NOTE_KIND (insn) != NOTE_INSN_PROLOGUE_END
           && NOTE_KIND (insn) != NOTE_INSN_SWITCH_TEXT_SECTIONS;
  return NONJUMP_INSN_P (insn) && !is_asm_statement (insn)
         && (facts_of (insn).traits & INSN_PINNED);
}

static void
add_start (lister &lister, rtx_insn *previous)
{
  insn_facts facts = {};
  facts.traits = INSN_PHANTOM | INSN_PINNED;
  lister.is_cold = is_cold_block (ENTRY_BLOCK_PTR_FOR_FN (cfun));
  add_entry (lister, ENTRY_START, previous, previous, facts);
  lister.lacks_start = false;
}

static void
add_any (lister &lister, rtx_insn *insn)
{
  if (insn->deleted () || DEBUG_INSN_P (insn))
    return;
  if (lister.lacks_start && !may_precede_start (insn))
    add_start (lister, PREV_INSN (insn));
  if (NOTE_P (insn))
    add_note (lister, insn);
  else if (LABEL_P (insn))
    {
      if (!jump_table_for_label (as_a<rtx_code_label *> (insn)))
        add_label (lister, insn);
    }
  else if (rtx_jump_table_data *table = dyn_cast<rtx_jump_table_data *> (insn))
    for (int i = 0; i < GET_NUM_ELEM (table->get_labels ()); i++)
      lister.table_labels.safe_push (
          label_ref_label (RTVEC_ELT (table->get_labels (), i)));
  else if (INSN_P (insn) && is_asm_statement (insn))
    add_asm (lister, insn);
  else if (INSN_P (insn) && prints_code (insn))
    add_insn (lister, insn);
}

size_t
index_at (const listing &listing, const rtx_insn *label)
{
  unsigned uid = INSN_UID (label);
  return uid < listing.index_of_label.length () && listing.index_of_label[uid]
             ? listing.index_of_label[uid] - 1
             : NO_TARGET;
}

static void
mark_entries (lister &lister)
{
  vec<insn_facts> &facts = lister.out.facts;
  facts[0].entry_unsafe = ALL_BUT_RSP;
  for (unsigned i = 0; i < vec_safe_length (forced_labels); i++)
    lister.entered_labels.safe_push ((*forced_labels)[i]);
  for (rtx_insn_list *handler = nonlocal_goto_handler_labels; handler;
       handler = handler->next ())
    lister.entered_labels.safe_push (handler->insn ());

  for (const rtx_insn *label : lister.entered_labels)
    if (index_at (lister.out, label) != NO_TARGET)
      {
        facts[index_at (lister.out, label)].entry_unsafe = ALL_BUT_RSP;
        lister.out.has_entered_labels = true;
      }
  for (const rtx_insn *label : lister.table_labels)
    if (index_at (lister.out, label) != NO_TARGET)
      facts[index_at (lister.out, label)].traits |= INSN_TABLE_TARGET;
}

static float
taken_share (rtx_insn *branch)
{
  rtx note = find_reg_note (branch, REG_BR_PROB, NULL_RTX);
  if (!note)
    return 0.5;
  profile_probability taken
      = profile_probability::from_reg_br_prob_note (XINT (note, 0));
  return taken.initialized_p ()
             ? (float)taken.to_reg_br_prob_base () / REG_BR_PROB_BASE
             : 0.5;
}

static void
link_jumps (lister &lister)
{
  for (unsigned i = 0; i < lister.out.facts.length (); i++)
    {
      insn_facts &facts = lister.out.facts[i];
      rtx_insn *insn = lister.out.entries[i].first;
      if (lister.out.entries[i].kind != ENTRY_INSN || !JUMP_P (insn)
          || (facts.traits & INSN_INDIRECT) || !JUMP_LABEL (insn)
          || !LABEL_P (JUMP_LABEL (insn)))
        continue;
      facts.target = index_at (lister.out, JUMP_LABEL_AS_INSN (insn));
      /* A jump to a table's data would be an edge that nothing hardens.  */
      gcc_assert (facts.target != NO_TARGET);
      if (facts.control != CONTROL_BRANCH)
        continue;
      facts.taken_frequency = facts.frequency * taken_share (insn);
      if (facts.condition == CONDITION_OTHER)
        facts.traits |= INSN_NO_STUB;
      if (!TARGET_CMOVE)
        facts.traits |= INSN_NO_MASK;
    }
}

void
list_function (listing &listing)
{
  lister lister = { listing, {}, {},    NULL,  NULL,  NULL,
                    false,   1,  false, false, false, 0 };
  lister.lacks_start
      = is_poison_level (policy_of (current_function_decl).mode.base);
  listing.index_of_label.safe_grow_cleared (get_max_uid ());
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    add_any (lister, insn);
  if (lister.lacks_start)
    add_start (lister, get_last_insn ());
  add_end (lister, NULL);
  mark_entries (lister);
  link_jumps (lister);
  if (!has_profile ())
    estimate_frequencies (listing.facts.address (), listing.facts.length ());
}

code
code_of (const listing &listing)
{
  code code = {};
  code.insns = listing.facts.address ();
  code.count = listing.facts.length ();
  code.prefers_size = optimize_function_for_size_p (cfun);
  code.prefers_compile_time = !optimize;
  code.leaves_returns = true;
  code.may_meet_poison = TARGET_LP64;
  code.poison = listing.poison.is_empty () ? NULL : listing.poison.address ();
  code.has_ones_register = listing.has_ones_register;
  return code;
}
