/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Zydis spells the bytes out in full, with no alias, macro or hidden prefix
   left, and the plugin's own reader of text takes it from there.  So an
   instruction has the same facts in a .s file as in an asm statement.  */

#include "as/run/decode.h"

#include <Zydis/Zydis.h>
#include <stdio.h>
#include <string.h>

static const char *
string_test (const ZydisDecodedInstruction *insn, bool is_intel)
{
  static const char *const names[2][5]
      = { { "cmpsb", "cmpsw", "cmpsl", "cmpsq", "cmpsd" },
          { "scasb", "scasw", "scasl", "scasq", "scasd" } };
  int size = insn->opcode & 1 ? __builtin_ctz (insn->operand_width / 8u) : 0;
  return names[insn->opcode >= 0xae][size == 2 && is_intel ? 4 : size];
}

static long long
reach_of (const ZydisDecodedInstruction *insn)
{
  if (insn->raw.imm[0].is_relative)
    return insn->length + insn->raw.imm[0].value.s;
  return insn->length
         + (insn->attributes & ZYDIS_ATTRIB_IS_RELATIVE ? insn->raw.disp.value
                                                        : 0);
}

/* Zydis writes st1 for st(1), which would be read as the name of a variable.
   The x87's stack is one cell, so the number can go.  */
static void
respell_x87_registers (char *text)
{
  for (char *at = text; (at = strstr (at, " st")); at++)
    if (is_digit (at[3]))
      at[3] = ' ';
}

bool
disassemble (const struct dialect *dialect, struct slice bytes,
             struct disassembly *result)
{
  ZydisDisassembledInstruction read;
  if (ZYAN_FAILED (ZydisDisassembleIntel (
          dialect->is_64_bit ? ZYDIS_MACHINE_MODE_LONG_64
                             : ZYDIS_MACHINE_MODE_LEGACY_32,
          ZYDIS_RUNTIME_ADDRESS_NONE, bytes.start, bytes.length, &read)))
    return false;

  const ZydisDecodedInstruction *insn = &read.info;
  *result = (struct disassembly){
    .size = insn->length,
    .reach = reach_of (insn),
    .has_address_size_prefix
    = insn->address_width != (dialect->is_64_bit ? 64 : 32),
    .has_segment_prefix = (insn->attributes & ZYDIS_ATTRIB_HAS_SEGMENT) != 0,
    .string_test = insn->meta.category == ZYDIS_CATEGORY_STRINGOP
                       ? string_test (insn, dialect->intel)
                       : NULL,
  };
  snprintf (result->text, sizeof result->text, "%s",
            insn->meta.branch_type != ZYDIS_BRANCH_TYPE_FAR ? read.text
            : insn->mnemonic == ZYDIS_MNEMONIC_CALL         ? "lcall"
                                                            : "ljmp");
  respell_x87_registers (result->text);
  return true;
}
