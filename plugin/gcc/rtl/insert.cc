/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Adds the plugin's own code to the insn stream.  That code is written as asm
   statements, since GCC's own lfence pattern needs SSE2.  */

#include "gcc/rtl/insert.h"

#include "gcc/output/stream.h"
#include "gcc/settings.h"

static rtx
text_pattern (const char *text)
{
  rtx pattern
      = gen_rtx_ASM_INPUT_loc (VOIDmode, ggc_strdup (text), BUILTINS_LOCATION);
  MEM_VOLATILE_P (pattern) = 1;
  return pattern;
}

static location_t
location_of (const rtx_insn *insn)
{
  return insn && INSN_P (insn) ? INSN_LOCATION (insn) : UNKNOWN_LOCATION;
}

rtx_insn *
emit_text_before (const char *text, rtx_insn *insn)
{
  return emit_insn_before_setloc (text_pattern (text), insn,
                                  location_of (insn));
}

rtx_insn *
emit_text_after (const char *text, rtx_insn *insn)
{
  return emit_insn_after_setloc (text_pattern (text), insn,
                                 location_of (insn));
}

void
emit_own (text_buffer &text)
{
  emit_insn (text_pattern (buffer_text (&text)));
  buffer_free (&text);
}

void
emit_trap ()
{
  const policy policy = policy_of (current_function_decl);
  const dialect dialect = output_dialect ();
  if (traps_own_jumps (&policy, &dialect))
    emit_insn (text_pattern (MARK_OWN TRAP));
}

void
emit_jump_to (rtx label)
{
  rtx_insn *jump = emit_jump_insn (targetm.gen_jump (label));
  JUMP_LABEL (jump) = label;
  LABEL_NUSES (label)++;
  emit_barrier ();
}

void
insert_sequence (rtx_insn *position, const rtx_insn *owner)
{
  rtx_insn *sequence = get_insns ();
  end_sequence ();
  if (!sequence)
    return;
  for (rtx_insn *insn = sequence; insn; insn = NEXT_INSN (insn))
    if (INSN_P (insn))
      INSN_LOCATION (insn) = location_of (owner);
  if (position)
    emit_insn_before_noloc (sequence, position, NULL);
  else
    emit_insn_after_noloc (sequence, get_last_insn (), NULL);
}
