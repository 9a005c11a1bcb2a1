/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What an instruction reads, writes and transmits, in the terms of
   doc/guarantees.md.  */

#ifndef CHECK_EFFECTS_H
#define CHECK_EFFECTS_H

#include "level.h"
#include "x86/registers.h"

#include <Zydis/Zydis.h>

typedef struct
{
  ZydisDecodedInstruction info;
  ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
  const char
      /* Null, unless the other fields describe a stand-in; see recent.h.  */
      *recent_mnemonic;
} Decoded;

typedef struct
{
  RegSet address;  /* Sensitive because they form an address.  */
  RegSet operands; /* Sensitive for another reason.  */
  RegSet inputs;
  RegSet results;
  RegSet replaced; /* Their old value is gone afterwards.  */
  Halves upper_inputs, upper_replaced; /* The bits above %xmm.  */
  uint8_t sources;                     /* The SOURCE_ bits of level.h.  */
  bool accesses_memory, is_fused;
  bool divides : 1, is_system : 1, loads_mxcsr : 1;
  /* Slow arithmetic.  Where the record claims it, INPUTS are sensitive, and
     one that loads is fused.  */
  bool is_slow : 1, is_slow_load : 1;
  /* Integer arithmetic or a move, which reads nothing but INPUTS.  */
  bool is_arithmetic : 1;
  unsigned unused : 2; /* The pool compares every bit.  */
} Effects;

Effects decode_effects (const Decoded *decoded);

/* Such as "%rax" or "ZF".  The caller frees it.  */
char *register_name (unsigned regno, bool long_mode);

#endif
