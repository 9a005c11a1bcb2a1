/* SPDX-License-Identifier: GPL-3.0-or-later */
/* GCC mostly prints a move of 8 or 16 bits as one that writes the whole
   register, but RTL does not say so, and the facts must take the old value to
   live on.  In the poison modes that costs a mask after many a load.  So such
   moves are made to say what they do.  */

#include "gcc/tune/tune.h"

#include "gcc/rtl/pass.h"

static bool
is_narrow_register (const_rtx x)
{
  return GENERAL_REG_P (x)
         && (GET_MODE (x) == QImode || GET_MODE (x) == HImode);
}

/* A plain move leaves the rest of its register undefined, so any value will
   do there.  */
static void
widen_moves ()
{
  if (!tunes_function () || !is_tuned_for_poison (current_function_decl))
    return;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    {
      if (!NONJUMP_INSN_P (insn) || GET_CODE (PATTERN (insn)) != SET
          || !is_narrow_register (SET_DEST (PATTERN (insn))))
        continue;
      rtx source = SET_SRC (PATTERN (insn));
      if (MEM_P (source))
        source = gen_rtx_ZERO_EXTEND (SImode, source);
      else if (is_narrow_register (source))
        source = gen_rtx_REG (SImode, REGNO (source));
      else if (!CONST_INT_P (source))
        continue;
      rtx whole = gen_rtx_REG (SImode, REGNO (SET_DEST (PATTERN (insn))));
      if (validate_change (insn, &PATTERN (insn), gen_rtx_SET (whole, source),
                           false))
        remove_reg_equal_equiv_notes (insn);
    }
}

void
register_widening_pass (const char *plugin_name)
{
  (new function_pass ("seses_widen", widen_moves))
      ->insert_before (plugin_name, "sched2");
}
