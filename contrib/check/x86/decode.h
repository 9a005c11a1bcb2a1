/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Decoding one instruction.  */

#ifndef CHECK_DECODE_H
#define CHECK_DECODE_H

#include "elf/image.h"
#include "x86/pool.h"

typedef enum __attribute__ ((packed))
{
  INSN_PLAIN,
  INSN_NOP,
  INSN_END_BRANCH,
  INSN_LFENCE,
  INSN_SERIALIZING, /* The other barriers.  */
  INSN_MASK,        /* cmovCC %rsp, %reg */
  INSN_POISON_MASK, /* or P, %reg, once poison/ has found P current.  */
  /* The steps that poison/ marks.  */
  INSN_CHECK_MASK,
  INSN_TAG_ADDRESS,
  INSN_TAG_DIRECT,
  INSN_TAG_KERNEL,
  INSN_TAG_INDIRECT,
  INSN_TAG_INDEX,
  INSN_TAG_RETURN,
  INSN_TAG_STORE,
  INSN_FORK,
  INSN_FORK_STEP,
  INSN_FORK_END,
  INSN_CHECK_ADDRESS,
  INSN_CHECK_INDEX,
  INSN_CHECK_KERNEL,
  INSN_CHECK,
  INSN_SET_FRAME,   /* mov %rsp, %rbp */
  INSN_TOUCH_SLOT,  /* Rewrites the return address: shl $0, (%rsp) */
  INSN_INVERT_SLOT, /* Twice does the same: not (%rsp) */
  INSN_POP_FRAME,   /* leave, or pop %rbp */
  INSN_POP,
  INSN_PUSH,
  INSN_JUMP,
  INSN_BRANCH, /* A conditional jump.  */
  INSN_CALL,
  INSN_INDIRECT_JUMP,
  INSN_INDIRECT_CALL,
  INSN_FAR, /* A jump or call to a fixed segment and offset.  */
  INSN_RETURN,
  INSN_ODD_RETURN, /* Far, or of 16 bits.  */
  INSN_EXIT,       /* iret and its like.  */
  INSN_TRAP,       /* ud2 */
  INSN_BREAKPOINT,
  INSN_HALT,
  INSN_VM_ENTRY,
  INSN_WRMSR
} InsnKind;

/* Condition codes are numbered as in the encoding, so that the lowest bit
   inverts one.  */
#define NO_CONDITION 0xff

/* There is one for each instruction of a file, so it has no padding.  */
typedef struct __attribute__ ((packed, aligned (4)))
{
  uint64_t address;
  /* Of a direct jump or call, or of an indirect one that is shown to have only
     one; otherwise zero.  The dispatcher of a table has that table here.  */
  uint64_t target;
  const Operation *operation;
  InsnKind kind;
  uint8_t length;
  uint8_t condition;
} Insn;

/* False if the bytes before the end of SECTION are no instruction.  */
bool decode (Pool *pool, const Image *image, const Section *section,
             uint64_t address, Insn *insn);

/* True if ADDRESS is that of an immediate in INSN, other than a branch's.  */
bool starts_immediate (const Image *image, const Insn *insn, uint64_t address);

/* What the instruction at ADDRESS adds to %rsp.  False if that is not a
   known constant.  */
bool stack_change (const Image *image, uint64_t address, int64_t *change);

/* The instruction in AT&T syntax, or null.  The caller frees it.  */
char *disassemble (const Image *image, uint64_t address);

static inline const Effects *
effects_of (const Insn *insn)
{
  return insn->operation->effects;
}

/* The pointers and the count of a string instruction.  They are none of its
   results, since they stay as safe as they were.  */
static inline RegSet
stepped_by (const Insn *insn)
{
  const Effects *effects = effects_of (insn);
  RegSet candidates
      = REG_BIT (REGNO_CX) | REG_BIT (REGNO_SI) | REG_BIT (REGNO_DI);
  return insn->kind == INSN_PLAIN && effects->accesses_memory
                 && insn->operation->to != OPERAND_MEMORY
                 && insn->operation->from != OPERAND_MEMORY
             ? (effects->address | effects->operands) & candidates
             : 0;
}

static inline uint64_t
insn_end (const Insn *insn)
{
  return insn->address + insn->length;
}

static inline bool
is_call (const Insn *insn)
{
  return insn->kind == INSN_CALL || insn->kind == INSN_INDIRECT_CALL;
}

static inline bool
is_return (const Insn *insn)
{
  return insn->kind == INSN_RETURN || insn->kind == INSN_ODD_RETURN;
}

static inline bool
is_indirect (const Insn *insn)
{
  return insn->kind == INSN_INDIRECT_JUMP || insn->kind == INSN_INDIRECT_CALL;
}

static inline bool
is_barrier (const Insn *insn)
{
  return insn->kind == INSN_LFENCE || insn->kind == INSN_SERIALIZING;
}

static inline bool
is_direct_jump (const Insn *insn)
{
  return insn->kind == INSN_JUMP || insn->kind == INSN_BRANCH;
}

static inline bool
ends_path (const Insn *insn)
{
  return insn->kind == INSN_JUMP || insn->kind == INSN_INDIRECT_JUMP
         || insn->kind == INSN_FAR || is_return (insn)
         || insn->kind == INSN_EXIT || insn->kind == INSN_TRAP;
}

/* True unless the instruction may be the last that runs on its path.  */
static inline bool
must_continue (const Insn *insn)
{
  return !ends_path (insn) && !is_call (insn) && insn->kind != INSN_BREAKPOINT
         && insn->kind != INSN_HALT;
}

#endif
