/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Builds the RSB fill and the RSB guard as RTL, after register allocation.

   Every change of the stack pointer is an insn of its own with a CFA note, so
   GCC writes the unwind information in whichever form it was asked for.  The
   flags are dead at both ends of a function.  The one scratch register, %rax,
   is saved on the stack, so the sequences suit any calling convention.  */

#include "gcc/rsb/sequence.h"

#include "explow.h"
#include "varasm.h"

#include "gcc/rtl/insert.h"
#include "gcc/output/stream.h"
#include "gcc/settings.h"

/* incssp reads only the low byte of its operand.  */
static const unsigned max_shadow_stack_step = 255;

static rtx
scratch (machine_mode mode)
{
  return gen_rtx_REG (mode, AX_REG);
}

static rtx
stack_slot ()
{
  return gen_rtx_MEM (word_mode, stack_pointer_rtx);
}

static rtx
stack_step (int bytes)
{
  return gen_rtx_SET (stack_pointer_rtx,
                      plus_constant (Pmode, stack_pointer_rtx, bytes));
}

/* Tell the unwinder that INSN adds BYTES to the stack pointer.  */
static void
note_stack_step (rtx_insn *insn, int bytes)
{
  RTX_FRAME_RELATED_P (insn) = true;
  add_reg_note (insn, REG_CFA_ADJUST_CFA, stack_step (bytes));
}

/* Add BYTES to the stack pointer with a lea, which keeps the flags.  */
static void
emit_stack_step (int bytes)
{
  note_stack_step (emit_insn (stack_step (bytes)), bytes);
}

static rtx_insn *
emit_text (const char *text)
{
  return emit_text_after (text, get_last_insn ());
}

/* MNEMONIC is rdssp or incssp.  Their own patterns need -mshstk.  */
static void
emit_shadow_stack_insn (const char *mnemonic)
{
  text_buffer text = {};
  dialect spelling = output_dialect ();
  buffer_printf (&text, "%s%s\t", mnemonic, TARGET_64BIT ? "q" : "d");
  spell_register (&text, &spelling, CELL_RAX);
  emit_text (buffer_text (&text));
  buffer_free (&text);
}

static rtx
flags ()
{
  return gen_rtx_REG (CCZmode, FLAGS_REG);
}

static void
emit_test (rtx value)
{
  emit_insn (
      gen_rtx_SET (flags (), gen_rtx_COMPARE (CCZmode, value, const0_rtx)));
}

/* Jump to a new label if the zero flag is set.  The caller must emit it.  */
static rtx_code_label *
emit_jump_if_zero (profile_probability probability)
{
  rtx_code_label *label = gen_label_rtx ();
  rtx choice = gen_rtx_IF_THEN_ELSE (
      VOIDmode, gen_rtx_EQ (VOIDmode, flags (), const0_rtx),
      gen_rtx_LABEL_REF (VOIDmode, label), pc_rtx);
  rtx_insn *jump = emit_jump_insn (gen_rtx_SET (pc_rtx, choice));
  JUMP_LABEL (jump) = label;
  LABEL_NUSES (label)++;
  add_reg_br_prob_note (jump, probability);
  return label;
}

/* Linux's objtool gives up on an object that has a call within a function,
   unless that call is listed.  The list goes ahead of the function, where it
   has no bearing on the placement.  */
static void
annotate_call_before (int label)
{
  const int call_and_trap_bytes = 6;
  if (!TARGET_64BIT
      || policy_of (current_function_decl).kernel_name != LINUX_KERNEL)
    return;
  text_buffer place = {}, note = {};
  buffer_printf (&place, ".Lrsb%d-%d", label, call_and_trap_bytes);
  spell_objtool_note (&note, NOTE_CALL_WITHIN_FUNCTION, buffer_text (&place));
  fputs (buffer_text (&note), asm_out_file);
  buffer_free (&place);
  buffer_free (&note);
}

/* Push one harmless entry on the RSB, and return the number of the label
   behind it.  The int3 also makes the displacement non-zero: CPUs do not
   count a call to the next instruction as a call.  */
static int
emit_entry ()
{
  int label = CODE_LABEL_NUMBER (gen_label_rtx ());
  text_buffer text = {};
  buffer_printf (&text, "call\t.Lrsb%d\n\tint3\n.Lrsb%d:", label, label);
  note_stack_step (emit_text (buffer_text (&text)), -UNITS_PER_WORD);
  buffer_free (&text);
  annotate_call_before (label);
  return label;
}

/* Drop COUNT entries from the shadow stack if there is one, and from the
   stack with EXTRA_BYTES more.  Without a shadow stack rdssp is a no-op, but
   incssp faults.  */
static void
emit_unwind (unsigned count, int extra_bytes)
{
  emit_insn (gen_rtx_SET (stack_slot (), scratch (word_mode)));
  emit_insn (gen_rtx_SET (scratch (SImode), const0_rtx));
  emit_shadow_stack_insn ("rdssp");
  emit_test (scratch (word_mode));
  rtx_code_label *done = emit_jump_if_zero (profile_probability::likely ());
  for (unsigned left = count; left > 0;)
    {
      unsigned step = MIN (left, max_shadow_stack_step);
      emit_insn (gen_rtx_SET (scratch (SImode), GEN_INT (step)));
      emit_shadow_stack_insn ("incssp");
      left -= step;
    }
  emit_label (done);
  emit_insn (gen_rtx_SET (scratch (word_mode), stack_slot ()));
  emit_stack_step (count * UNITS_PER_WORD + extra_bytes);
}

static rtx
got_offset (rtx symbol, int unspec)
{
  return gen_rtx_CONST (Pmode,
                        gen_rtx_UNSPEC (Pmode, gen_rtvec (1, symbol), unspec));
}

/* Point the scratch register at the GOT in 32-bit code.  The address of the
   int3 before ENTRY_LABEL is on the stack, under the saved register.  */
static void
emit_got_pointer (int entry_label)
{
  rtx return_address = adjust_address_nv (stack_slot (), SImode, 4);
  emit_insn (gen_rtx_SET (scratch (SImode), return_address));
  text_buffer text = {};
  buffer_printf (
      &text,
      output_dialect ().intel
          ? "add\teax, OFFSET FLAT:_GLOBAL_OFFSET_TABLE_+(.-.Lrsb%d+1)"
          : "addl\t$_GLOBAL_OFFSET_TABLE_+(.-.Lrsb%d+1), %%eax",
      entry_label);
  emit_text (buffer_text (&text));
  buffer_free (&text);
}

/* What yields the address of SYMBOL: an immediate or a slot of the GOT.  */
static rtx
address_source (rtx symbol)
{
  if (immediate_operand (symbol, Pmode))
    return symbol;
  return gen_const_mem (
      Pmode, TARGET_64BIT ? got_offset (symbol, UNSPEC_GOTPCREL)
                          : gen_rtx_PLUS (Pmode, scratch (Pmode),
                                          got_offset (symbol, UNSPEC_GOT)));
}

/* Compare with zero the variable at PLACE, whose address needs a register.
   Return how many RSB entries that has left to unwind.  */
static unsigned
emit_indirect_test (rtx place)
{
  rtx source = address_source (XEXP (place, 0));
  bool needs_got_pointer = reg_mentioned_p (scratch (Pmode), source);
  int entry_label = needs_got_pointer ? emit_entry () : 0;
  emit_stack_step (-UNITS_PER_WORD);
  emit_insn (gen_rtx_SET (stack_slot (), scratch (word_mode)));
  if (needs_got_pointer)
    emit_got_pointer (entry_label);

  emit_insn (gen_rtx_SET (scratch (Pmode), source));
  emit_test (replace_equiv_address_nv (place, scratch (Pmode)));

  emit_insn (gen_rtx_SET (scratch (word_mode), stack_slot ()));
  emit_stack_step (UNITS_PER_WORD);
  return needs_got_pointer;
}

static void
emit_entries (unsigned depth)
{
  for (unsigned i = 0; i < depth; i++)
    emit_entry ();
  emit_unwind (depth, 0);
}

static void
emit_conditional_entries (unsigned depth, tree variable)
{
  rtx place = copy_rtx (DECL_RTL (variable));
  /* The attribute's handler has refused local and register variables.  */
  gcc_assert (MEM_P (place));
  unsigned left_over = 0;
  if (strict_memory_address_addr_space_p (GET_MODE (place), XEXP (place, 0),
                                          MEM_ADDR_SPACE (place)))
    emit_test (place);
  else
    left_over = emit_indirect_test (place);

  rtx_code_label *skip = emit_jump_if_zero (profile_probability::even ());
  emit_entries (depth);
  emit_label (skip);
  if (left_over)
    emit_unwind (left_over, 0);
}

/* Open a sequence.  The note is there because emit_text needs a last insn.  */
static void
start ()
{
  start_sequence ();
  emit_note (NOTE_INSN_DELETED);
}

/* End the open sequence with its fence, and insert it before NEXT.  */
static void
finish_before (rtx_insn *next, location_t location)
{
  emit_text ("lfence");
  rtx_insn *sequence = get_insns ();
  end_sequence ();
  /* The patterns here are written by hand, and must be the back end's.  */
  for (rtx_insn *insn = sequence; insn; insn = NEXT_INSN (insn))
    gcc_assert (!INSN_P (insn) || GET_CODE (PATTERN (insn)) == ASM_INPUT
                || recog_memoized (insn) >= 0);
  emit_insn_before_setloc (sequence, next, location);
}

void
emit_rsb_fill (rtx_insn *first, unsigned depth, tree variable)
{
  start ();
  if (variable)
    emit_conditional_entries (depth, variable);
  else
    emit_entries (depth);
  finish_before (first, prologue_location);
}

/* After the epilogue the unwind information still places the saved registers
   in the red zone, so the call must not write there.  */
void
emit_rsb_guard (rtx_insn *next, location_t location)
{
  int red_zone = ix86_using_red_zone () ? RED_ZONE_SIZE : 0;
  start ();
  if (red_zone)
    emit_stack_step (-red_zone);
  emit_entry ();
  emit_unwind (1, red_zone);
  finish_before (next, location);
}
