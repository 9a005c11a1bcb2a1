/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Decodes and compares single instructions, and knows the guards by sight.  */

#ifndef SESES_AS_VERIFY_INSN_H
#define SESES_AS_VERIFY_INSN_H

#include <Zydis/Zydis.h>

#include "as/verify/image.h"

/* What a stretch of a code section is.  */
enum role
{
  ROLE_CODE, /* An instruction that must be in both objects.  */
  ROLE_DATA,

  /* Control passes through the rest with no effect, so hardening may add them.
     Only padding may also go away.  */
  ROLE_PADDING,
  ROLE_FENCE,
  ROLE_MASK,         /* cmovCC %rsp, %reg, on a path where CC is false.  */
  ROLE_RETURN_TOUCH, /* shl $0, (%rsp).  */
  ROLE_JUMP          /* A direct jmp.  */
};

enum
{
  NO_CONDITION = -1
};

struct insn
{
  const struct section *section;
  int64_t offset, end;
  enum role role;
  ZydisDecodedInstruction info;
  ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
};

/* Decode the BITS-bit code at OFFSET in SECTION.  */
bool decode_insn (const struct section *section, int64_t offset, unsigned bits,
                  struct insn *insn);

/* The condition of a jcc or a mask, as in the opcode, or NO_CONDITION.  */
int condition_of_insn (const struct insn *insn);

bool is_direct_branch (const struct insn *insn);

/* Where a direct BRANCH with no relocation goes.  */
int64_t relative_target (const struct insn *branch);

bool can_fall_through (const struct insn *insn);

/* Whether a label directly after INSN may have to stay there.  After a call it
   may name the return address.  After a store it may bound a range of code
   that the store announces to a fault handler.  */
bool owns_next_label (const struct insn *insn);

/* The relocation of the field that starts FIELD bytes into INSN, or null.  */
const struct relocation *relocation_in (const struct insn *insn,
                                        unsigned field);

/* Whether A and B are the same operand, but for the value of a constant.  */
bool operands_match (const ZydisDecodedOperand *a,
                     const ZydisDecodedOperand *b);

/* Whether A and B are the same instruction, but for constants and targets.  */
bool insns_match (const struct insn *a, const struct insn *b);

#endif
