/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finds the index of a table jump, in the two ways that GCC reads a table:

        movslq  (%rcx,%rdi,4), %rax             mov     .L4(,%rdi,8), %rax
        add     %rcx, %rax                      jmp     *%rax
        jmp     *%rax

   On the left, %rcx must be the table, since the entries are distances from
   there.  The check of an index has no fence, so a wrong answer here would
   change a result.  Any other shape keeps the address for its tag.  */

#include "gcc/poison/switches.h"

#include "gcc/poison/handover.h"
#include "gcc/rtl/asm_text.h"
#include "gcc/rtl/facts.h"

/* The entries that share their case with another need a stub each.  This many
   for each case are worth their bytes.  */
static const unsigned stubs_per_case = 4;

/* The insn that sets REG ahead of USER, with no other way in between and no
   other change of REG; or null.  */
static rtx_insn *
setter_of (const_rtx reg, rtx_insn *user)
{
  for (rtx_insn *insn = prev_nonnote_nondebug_insn (user);
       insn && NONJUMP_INSN_P (insn) && !is_asm_statement (insn);
       insn = prev_nonnote_nondebug_insn (insn))
    if (reg_set_p (reg, insn))
      {
        rtx set = single_set (insn);
        return set && rtx_equal_p (SET_DEST (set), reg) ? insn : NULL;
      }
  return NULL;
}

static rtx
source_of (const rtx_insn *setter)
{
  return setter ? SET_SRC (single_set (setter)) : pc_rtx;
}

/* Whether REG is the same ahead of LAST as ahead of FIRST.  A mask may come
   between, so the poison must be too.  */
static bool
is_kept (const_rtx reg, const rtx_insn *first, const rtx_insn *last)
{
  return !reg_set_p (reg, first) && !reg_set_between_p (reg, first, last)
         && !reg_set_p (gen_rtx_REG (DImode, R11_REG), first)
         && !reg_set_between_p (gen_rtx_REG (DImode, R11_REG), first, last);
}

/* The register that MEMORY takes for an index from BASE on, or null.  */
static rtx
index_in (const_rtx memory, const_rtx base, machine_mode mode)
{
  if (!MEM_P (memory) || GET_MODE (memory) != mode
      || GET_CODE (XEXP (memory, 0)) != PLUS)
    return NULL_RTX;
  rtx scaled = XEXP (XEXP (memory, 0), 0), start = XEXP (XEXP (memory, 0), 1);
  int size = mode == DImode ? 8 : 4;
  bool is_scaled
      = GET_CODE (scaled) == MULT
            ? XEXP (scaled, 1) == GEN_INT (size)
            : GET_CODE (scaled) == ASHIFT
                  && XEXP (scaled, 1) == GEN_INT (exact_log2 (size));
  return is_scaled && REG_P (XEXP (scaled, 0)) && GET_MODE (scaled) == DImode
                 && rtx_equal_p (start, base)
             ? XEXP (scaled, 0)
             : NULL_RTX;
}

/* The index of the load that SUM adds to BASE, by way of DISTANCE.  */
static rtx
index_of_distance (rtx distance, rtx base, rtx_insn *sum, const rtx_insn *jump)
{
  rtx_insn *load
      = REG_P (distance) && REG_P (base) ? setter_of (distance, sum) : NULL;
  if (GET_CODE (source_of (load)) != SIGN_EXTEND || !is_kept (base, load, sum))
    return NULL_RTX;
  rtx index = index_in (XEXP (source_of (load), 0), base, SImode);
  return index && is_kept (index, load, jump) ? index : NULL_RTX;
}

/* The register that has the index of JUMP ahead of it, or null.  */
static rtx
index_of_jump (rtx_insn *jump)
{
  rtx_insn *label;
  rtx_jump_table_data *table;
  if (!tablejump_p (jump, &label, &table) || !REG_P (target_of (jump)))
    return NULL_RTX;
  rtx_insn *last = setter_of (target_of (jump), jump);
  rtx source = source_of (last);
  if (GET_CODE (PATTERN (table)) == ADDR_VEC)
    {
      rtx index = index_in (source, gen_rtx_LABEL_REF (Pmode, label), DImode);
      return index && is_kept (index, last, jump) ? index : NULL_RTX;
    }
  if (GET_CODE (source) != PLUS)
    return NULL_RTX;
  rtx first = XEXP (source, 0), second = XEXP (source, 1);
  rtx index = index_of_distance (first, second, last, jump);
  return index ? index : index_of_distance (second, first, last, jump);
}

/* Otherwise the entry would most often be loaded into the index's register. */
void
keep_indices_alive ()
{
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (rtx index = index_of_jump (insn))
      emit_insn_before (gen_use (index), insn);
}

cell_set
index_of_switch (rtx_insn *insn)
{
  rtx index = index_of_jump (insn);
  return index ? cells_in (index) : 0;
}

/* A case with an endbr64 must check in place, whatever leads there.  */
static bool
suits_index (const listing &listing, rtvec labels)
{
  auto_bitmap cases;
  unsigned checks = 0;
  for (int i = 0; i < GET_NUM_ELEM (labels); i++)
    {
      size_t target
          = index_at (listing, label_ref_label (RTVEC_ELT (labels, i)));
      if (target == NO_TARGET || !listing.poison[target].is_tracked_target)
        continue;
      if (listing.facts[target].traits & INSN_PINNED)
        return false;
      bitmap_set_bit (cases, target);
      checks++;
    }
  unsigned per_case = optimize_function_for_size_p (cfun) ? 1 : stubs_per_case;
  return checks && checks <= per_case * bitmap_count_bits (cases);
}

/* The stubs of a table serve each jump that uses it, so all must agree.  */
void
choose_index_tags (listing &listing)
{
  hash_map<rtx_jump_table_data *, unsigned> users;
  rtx_jump_table_data *table;
  for (const listing_entry &entry : listing.entries)
    if (entry.last && tablejump_p (entry.last, NULL, &table))
      users.get_or_insert (table)++;
  for (size_t i = 0; i < listing.entries.length (); i++)
    {
      poison_facts &poison = listing.poison[i];
      if (!poison.is_table_jump || poison.is_cold
          || !tablejump_p (listing.entries[i].first, NULL, &table)
          || *users.get (table) > 1)
        continue;
      poison.index = index_of_switch (listing.entries[i].first);
      if (poison.index && suits_index (listing, table->get_labels ()))
        listing.facts[i].handover = HANDOVER_INDEX;
    }
}
