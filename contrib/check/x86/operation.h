/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What an instruction computes, as far as that is needed to follow addresses
   of code through the general registers and the stack.  */

#ifndef CHECK_OPERATION_H
#define CHECK_OPERATION_H

#include "x86/effects.h"

typedef enum __attribute__ ((packed))
{
  OP_OTHER,       /* Its results are some function of its inputs.  */
  OP_MOVE,        /* A narrower source is extended with zeros.  */
  OP_MOVE_SIGNED, /* It is extended with its sign.  */
  OP_SELECT,      /* cmov */
  OP_MOVE_WORDS,  /* Whole words go into, out of or between vectors.  */
  OP_EXCHANGE,
  OP_LEA,
  OP_ADD,
  OP_SUBTRACT,
  OP_COMPARE,
  OP_TEST, /* Or anything else that changes only flags.  */

  /* Only the poison levels tell these from OP_OTHER.  */
  OP_AND,
  OP_OR,
  OP_XOR,
  OP_SET_CARRY,
  OP_SPREAD_SIGN, /* sar $63 */

  OP_PUSH,
  OP_POP,
  OP_LEAVE,
  OP_OTHER_STACK /* It moves %rsp in some other way, as enter does.  */
} Opcode;

/* An operand is the number of a general register, or one of these.  */
enum
{
  OPERAND_MEMORY = 16,
  OPERAND_IMMEDIATE,
  OPERAND_RIP, /* As a base.  The displacement is then the whole address.  */
  OPERAND_NONE
};

typedef struct
{
  const Effects *effects; /* The pool fills this in.  */
  int64_t immediate, displacement;
  Opcode opcode;
  uint8_t to, from;           /* A push or jump has only FROM.  */
  uint8_t to_size, from_size; /* In bytes.  */
  unsigned base : 5, index : 5, scale : 4;
  bool has_segment : 1; /* %fs or %gs */
  bool has_narrow_address : 1;
  bool stores : 1; /* To any memory operand, hidden or not.  */
  /* Fields of 32 bits or more, which could hold an address.  */
  bool has_wide_immediate : 1, has_wide_displacement : 1;
  unsigned unused : 5; /* The pool compares every bit.  */
} Operation;

/* END is the address of the next instruction.  */
Operation decode_operation (const Decoded *decoded, uint64_t end);

#endif
