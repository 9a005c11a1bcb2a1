/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The poison's code is text, like the fences.  Only an unfolded load is an
   insn, since GCC has to print its address.  */

#include "gcc/poison/emit.h"

#include "gcc/output/stream.h"
#include "gcc/poison/facts.h"
#include "gcc/poison/handover.h"
#include "gcc/rtl/insert.h"
#include "gcc/rtl/facts.h"

extern "C"
{
#include "core/output/poison_spelling.h"
}

/* In the current function.  */
static cell_set borrowed_cells;
static bool reads_constant;

static unsigned label_count;

static const unsigned end_branch_bytes = 4;

namespace
{
/* Gathers lines, and emits them as one statement when it goes out of scope. */
class lines : public poison_speller
{
public:
  explicit lines (const listing &listing)
  {
    out = &m_text;
    dialect = output_dialect ();
    has_ones_register = listing.has_ones_register;
  }

  lines (const lines &) = delete;

  ~lines ()
  {
    text_buffer marked = {};
    for (const char *line = buffer_text (&m_text); *line;)
      {
        int length = (int)strcspn (line, "\n");
        buffer_printf (&marked, "%s" MARK_OWN "%.*s",
                       marked.length ? "\n\t" : "", length, line);
        line += length + 1;
      }
    if (marked.length)
      emit_own (marked);
    buffer_free (&m_text);
  }

private:
  text_buffer m_text = {};
};
}

static cell
borrow (cell_set spare)
{
  gcc_assert (spare);
  borrowed_cells |= spare & -spare;
  return (cell)__builtin_ctzll (spare);
}

void
emit_update (const listing &listing, condition wrong_edge)
{
  lines text (listing);
  spell_update (&text, wrong_edge);
  reads_constant |= !listing.has_ones_register;
}

void
emit_slide (const listing &listing, condition wrong_edge)
{
  lines text (listing);
  spell_slide (&text, wrong_edge);
}

void
emit_poison_masks (const listing &listing, cell_set cells)
{
  if (!cells)
    return;
  lines text (listing);
  spell_poison_masks (&text, cells);
}

/* The symbol that the call at INDEX goes to, as GCC will print it.  The caller
   frees it.  */
static char *
name_of_callee (const listing &listing, size_t index)
{
  char *name = NULL;
  size_t length;
  FILE *stream = open_memstream (&name, &length);
  if (!stream)
    fatal_error (UNKNOWN_LOCATION, "seses: out of memory");
  output_addr_const (stream, target_of (listing.entries[index].first));
  fclose (stream);
  return name;
}

static void
emit_handover (const listing &listing, size_t index, handover form)
{
  lines text (listing);
  if (form == HANDOVER_ONES)
    spell_all_ones (&text);
  else if (form == HANDOVER_RETURN)
    spell_return_tag (&text);
  else if (form == HANDOVER_KERNEL)
    spell_kernel_tag (&text);
  else if (form == HANDOVER_REGISTER)
    spell_register_tag (&text, (cell)__builtin_ctzll (cells_in (
                                   target_of (listing.entries[index].first))));
  else if (form == HANDOVER_INDEX)
    spell_register_tag (&text,
                        (cell)__builtin_ctzll (listing.poison[index].index));
  else if (form == HANDOVER_SYMBOL)
    {
      char *name = name_of_callee (listing, index);
      spell_symbol_tag (&text, name, borrow (scratch_at (listing, index)));
      free (name);
    }
  if (form > HANDOVER_NEEDLESS)
    borrowed_cells |= CELL_BIT (POISON_REGISTER);
}

/* A check ahead of the entry at INDEX.  */
static void
emit_tag_check (const listing &listing, size_t index, bool has_ones,
                unsigned lead)
{
  lines text (listing);
  spell_tag_check (&text, borrow (scratch_at (listing, index)), has_ones, lead,
                   label_count++);
  reads_constant |= !listing.has_ones_register;
}

void
emit_landing (const listing &listing, size_t index)
{
  emit_tag_check (listing, index, true, 0);
}

void
emit_case_check (const listing &listing, unsigned number)
{
  lines text (listing);
  spell_index_check (&text, number);
  reads_constant |= !listing.has_ones_register;
}

/* Where there is no poison, an indirect branch may want its fence directly
   before it.  */
void
emit_before_fence (const listing &listing, size_t index,
                   const poison_placement &poison)
{
  if (listing.poison.is_empty ())
    {
      emit_handover (listing, index, poison.handover);
      return;
    }
  lines text (listing);
  bool keeps_flags = listing.poison[index].has_live_flags;
  if (poison.zeroes_before)
    spell_zero (&text, keeps_flags);
  if (poison.sets_ones_before)
    spell_ones (&text, keeps_flags);
}

static void
unfold (const listing &listing, size_t index)
{
  rtx_insn *insn = listing.entries[index].first;
  rtx *place = compared_memory (insn);
  rtx memory = *place;
  cell_set scratch = CELL_BIT (borrow (listing.spare[index]));
  rtx value = lowest_register (scratch, GET_MODE (memory));
  rtx_insn *load
      = emit_insn (known_lt (GET_MODE_SIZE (GET_MODE (memory)), 4)
                       ? gen_rtx_SET (lowest_register (scratch, SImode),
                                      gen_rtx_ZERO_EXTEND (SImode, memory))
                       : gen_rtx_SET (value, memory));
  emit_poison_masks (listing, scratch);
  bool is_valid = validate_change (insn, place, value, false);
  gcc_assert (is_valid && recog_memoized (load) >= 0);
}

static void
fork_poison (const listing &listing, size_t index)
{
  lines text (listing);
  spell_fork (&text, listing.facts[index].condition,
              borrow (listing.spare[index]));
  reads_constant |= !listing.has_ones_register;
  XEXP (SET_SRC (pc_set (listing.entries[index].first)), 0)
      = gen_rtx_EQ (VOIDmode, gen_rtx_REG (CCZmode, FLAGS_REG), const0_rtx);
}

void
emit_poison_uses (const listing &listing, size_t index,
                  const poison_placement &poison)
{
  bool is_test = !listing.poison.is_empty () && listing.poison[index].is_test;
  cell_set last = is_test ? poison.masks & listing.facts[index].inputs : 0;
  emit_poison_masks (listing, poison.masks & ~last);
  emit_poison_masks (listing, last);
  if (poison.unfolds)
    unfold (listing, index);
  if (last || (is_test && poison.unfolds))
    {
      rtx_insn *test = listing.entries[index].first;
      PATTERN (test) = gen_rtx_USE (VOIDmode, const0_rtx);
      INSN_CODE (test) = -1;
    }
  if (poison.forks)
    fork_poison (listing, index);
  if (!listing.poison.is_empty ())
    emit_handover (listing, index, poison.handover);
}

void
emit_pickup (const listing &listing, size_t index,
             const poison_placement &poison)
{
  bool is_start = listing.entries[index].kind == ENTRY_START;
  bool is_call = listing.facts[index].control == CONTROL_CALL;
  if (poison.check == CHECK_TAG)
    {
      bool follows_end_branch = is_start ? index > 0 : !is_call;
      emit_tag_check (listing, index + 1, false,
                      follows_end_branch ? end_branch_bytes : 0);
      lines text (listing);
      spell_check_masks (&text, poison.check_masks);
      return;
    }
  lines text (listing);
  if (poison.check == CHECK_KERNEL)
    {
      spell_kernel_check (&text, label_count++);
      spell_check_masks (&text, poison.check_masks);
      return;
    }
  if (poison.forks)
    spell_fork_end (&text, borrow (listing.spare[index]));
  if (poison.check == CHECK_NONE && !poison.zeroes_after
      && !poison.sets_ones_after)
    return;
  bool keeps_flags
      = listing.poison[index + 1].has_live_flags && !is_call && !is_start;
  if (poison.check == CHECK_POISON)
    spell_poison_check (&text, label_count++);
  if (poison.zeroes_after)
    spell_zero (&text, keeps_flags);
  if (poison.sets_ones_after)
    spell_ones (&text, keeps_flags);
}

/* Under -fipa-ra a caller keeps values in any register that no insn of its
   callee sets.  */
void
finish_poison (const listing &listing)
{
  static bool has_constant;
  cell_set changed = borrowed_cells;
  if (!listing.poison.is_empty ())
    changed |= CELL_BIT (POISON_REGISTER);
  if (listing.has_ones_register)
    changed |= CELL_BIT (ONES_REGISTER);

  start_sequence ();
  for (; changed; changed &= changed - 1)
    emit_clobber (lowest_register (changed, DImode));
  if (reads_constant && !has_constant)
    {
      lines text (listing);
      spell_ones_constant (&text);
      has_constant = true;
    }
  insert_sequence (NULL, NULL);
  borrowed_cells = 0;
  reads_constant = false;
}
