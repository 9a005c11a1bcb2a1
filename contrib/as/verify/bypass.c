/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Recognizes the detours of text/patching/detours.c.  The bypass of a call
   through a variable either goes on to that call or does the same, so the
   comparison can take it for a guard.  */

#include "as/verify/cursor.h"

#include <string.h>

static bool
advance_to (const struct cursor *cursor, struct insn *insn,
            ZydisMnemonic mnemonic)
{
  return skip_guards (cursor, insn) && insn->info.mnemonic == mnemonic;
}

static bool
is_variable (const ZydisDecodedOperand *operand)
{
  return operand->type == ZYDIS_OPERAND_TYPE_MEMORY
         && operand->mem.base == ZYDIS_REGISTER_RIP;
}

static bool
read_same_variable (const struct insn *load, const struct insn *call)
{
  const struct relocation *a
      = relocation_in (load, load->info.raw.disp.offset);
  const struct relocation *b
      = relocation_in (call, call->info.raw.disp.offset);
  return operands_match (&load->operands[1], &call->operands[0]) && a && b
         && a->type == b->type && a->target.section == b->target.section
         && a->target.offset == b->target.offset
         && !strcmp (a->target.symbol, b->target.symbol);
}

/* Whether nothing but padding lies from the end of INSN up to END.  */
static bool
is_padded_to (const struct cursor *cursor, struct insn insn, int64_t end)
{
  while (insn.end < end)
    if (!decode_insn (insn.section, insn.end, cursor->bits, &insn)
        || insn.role != ROLE_PADDING)
      return false;
  return insn.end == end;
}

int64_t
end_of_bypass (const struct cursor *cursor, const struct insn *compare)
{
  struct insn step = *compare;
  if (compare->info.mnemonic != ZYDIS_MNEMONIC_CMP
      || !is_variable (&compare->operands[0])
      || !advance_to (cursor, &step, ZYDIS_MNEMONIC_JNZ))
    return 0;
  int64_t patched = relative_target (&step);
  if (!advance_to (cursor, &step, ZYDIS_MNEMONIC_MOV))
    return 0;
  const struct insn load = step;
  if (!advance_to (cursor, &step, ZYDIS_MNEMONIC_CALL)
      || load.operands[0].type != ZYDIS_OPERAND_TYPE_REGISTER
      || !operands_match (&load.operands[0], &step.operands[0])
      || !advance_to (cursor, &step, ZYDIS_MNEMONIC_JMP)
      || step.role != ROLE_JUMP)
    return 0;
  const struct insn jump = step;
  return advance_to (cursor, &step, ZYDIS_MNEMONIC_CALL)
                 && is_variable (&step.operands[0])
                 && read_same_variable (&load, &step)
                 && is_padded_to (cursor, jump, patched)
                 && is_padded_to (cursor, step, relative_target (&jump))
             ? patched
             : 0;
}

int64_t
end_of_return_sequence (const struct cursor *cursor, int64_t offset)
{
  const struct section *section = cursor->pair->section[HARDENED];
  struct insn insn;
  return offset >= 0 && decode_insn (section, offset, cursor->bits, &insn)
                 && insn.role == ROLE_RETURN_TOUCH
                 && advance_to (cursor, &insn, ZYDIS_MNEMONIC_RET)
                 && insn.info.length == 1
             ? insn.end
             : 0;
}
