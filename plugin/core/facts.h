/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What placement knows about an instruction.  RTL and assembly text are both
   reduced to these facts, so one core serves the plugin and seses-as.  */

#ifndef SESES_CORE_FACTS_H
#define SESES_CORE_FACTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A cell is a register or group of flags whose safety is tracked as one.  */
enum cell
{
  /* General registers have their hardware numbers, up to APX's r31.  */
  CELL_RAX,
  CELL_RCX,
  CELL_RDX,
  CELL_RBX,
  CELL_RSP,
  CELL_RBP,
  CELL_RSI,
  CELL_RDI,
  CELL_R8,
  CELL_R10 = 10,
  CELL_R11,
  CELL_R16 = 16,
  CELL_CARRY = 32,
  CELL_OVERFLOW,
  CELL_ZERO,
  CELL_SIGN, /* With the parity and adjust flags.  */

  /* The cells below each stand for several registers, so a write to one
     always belongs in `kept' too.  */
  CELL_X87, /* With the MMX registers and the status word.  */
  CELL_OPMASK,
  CELL_OTHER, /* Segment, tile, control and any other register.  */

  /* This is no register.  It is unsafe where the poison is not current: the
     path may be wrong, and %r11 not all ones.  */
  CELL_POISON,

  CELL_VECTOR = 48 /* Vector register N is CELL_VECTOR + N % 16.  */
};

typedef uint64_t cell_set;

#define CELL_BIT(cell) ((cell_set)1 << (cell))
#define ALL_CELLS (~(cell_set)0)
#define ALL_BUT_RSP (~CELL_BIT (CELL_RSP))
#define GENERAL_CELLS (CELL_BIT (CELL_CARRY) - 1)
#define FLAG_CELLS ((cell_set)0xf << CELL_CARRY)
#define POISON_CELL CELL_BIT (CELL_POISON)
#define VECTOR_CELLS ((cell_set)0xffff << CELL_VECTOR)

/* The conditions of jcc and cmovcc, by their hardware numbers: flipping the
   low bit negates one.  */
enum condition
{
  CONDITION_O,
  CONDITION_NO,
  CONDITION_B,
  CONDITION_AE,
  CONDITION_E,
  CONDITION_NE,
  CONDITION_BE,
  CONDITION_A,
  CONDITION_S,
  CONDITION_NS,
  CONDITION_P,
  CONDITION_NP,
  CONDITION_L,
  CONDITION_GE,
  CONDITION_LE,
  CONDITION_G,
  CONDITION_OTHER /* jrcxz, loop, xbegin: no mask can repeat the test.  */
};

enum control
{
  CONTROL_NEXT,   /* Goes on to the next instruction.  */
  CONTROL_BRANCH, /* A conditional jump.  */
  CONTROL_JUMP,   /* An unconditional jump, or a tail call.  */
  CONTROL_CALL,   /* Taken to return, even if declared noreturn.  */
  CONTROL_RETURN,
  CONTROL_STOP /* Nothing follows it, as with iret.  */
};

/* What goes into %r11 where control leaves for other code (rule P6).  */
enum handover
{
  HANDOVER_NONE,     /* Nothing can, so a barrier has to serve.  */
  HANDOVER_NEEDLESS, /* What it leads to has no check.  */
  HANDOVER_ONES,     /* All ones, which send any check to its fence.  */
  HANDOVER_POISON,   /* The poison as it is, for a local function.  */

  /* A tag: the poison, ORed with KERNEL_TAG, with the address of a symbol,
     with the register that the branch goes through, with the index into its
     table, or with the return address.  */
  HANDOVER_KERNEL,
  HANDOVER_SYMBOL,
  HANDOVER_REGISTER,
  HANDOVER_INDEX,
  HANDOVER_RETURN
};

enum insn_trait
{
  INSN_LOADS = 1 << 0, /* Reads memory; not set for a return address.  */
  INSN_STORES = 1 << 1,

  /* Its result may be forged though it loads nothing, as with a division or
     floating-point arithmetic.  */
  INSN_FORGEABLE = 1 << 2,

  INSN_BARRIER = 1 << 3,        /* lfence, cpuid or serialize.  */
  INSN_LFENCE = 1 << 4,         /* The barrier that `cfi' asks for by name.  */
  INSN_INDIRECT = 1 << 5,       /* A jump or call with a computed target.  */
  INSN_DATA_INVARIANT = 1 << 6, /* Scalar, with data-independent timing.  */
  INSN_SETS_FRAME_POINTER = 1 << 7, /* The prologue's mov %rsp, %rbp.  */

  /* Nothing may come between it and what precedes it.  What it needs safe is
     made so earlier, or else its placement says `is_unmet'.  */
  INSN_PINNED = 1 << 8,

  /* Marks a place and is no instruction: only `sensitive' can earn it a
     fence, and it does not part two fences.  */
  INSN_PHANTOM = 1 << 9,

  INSN_TABLE_TARGET = 1 << 10, /* A jump table leads here.  */
  INSN_NO_STUB = 1 << 11, /* A branch whose taken edge can hold no code. */
  INSN_NO_MASK = 1 << 12, /* A branch whose edges can hold no mask.  */

  /* It starts a cold part, which the code linked ahead of it may run into, as
     after a noreturn call.  Only a misprediction goes that way.  */
  INSN_RUN_INTO = 1 << 13,

  /* It stands for code that is not known here, such as an asm statement or the
     kernel behind a system call.  No level trusts what it writes.  */
  INSN_OPAQUE = 1 << 14,

  /* A phantom at the end of a section, which no stub may be moved across.  */
  INSN_ENDS_SECTION = 1 << 15,

  /* A branch that reaches only 128 bytes, like jrcxz.  */
  INSN_SHORT_RANGE = 1 << 16,

  /* It goes to a place that is hardened elsewhere and not as an entry, like
     `jmp 1f' to another asm statement.  Nothing unsafe may go with it.  */
  INSN_LEAVES_UNSEEN = 1 << 17,

  /* An lfence must come directly before it, whatever is safe.  */
  INSN_WANTS_LFENCE = 1 << 30,

  /* A fused instruction that the provider can write in steps, with a fence
     between: `div (%rdi)' as a load and a division.  */
  INSN_SPLITS = 1 << 18,
  INSN_REPEATS = 1 << 19, /* Those steps are a loop, as for `repe cmpsb'.  */

  /* An earlier stage has counted it for the report.  */
  INSN_COUNTED = 1 << 20,

  /* Nothing may be put directly after it, ahead of the next one's labels.  */
  INSN_NO_TAIL = 1 << 21,

  /* A fence goes directly ahead of it only if no other place will do.  */
  INSN_LAST_RESORT = 1 << 22,

  /* It loads MXCSR, which is an input of all floating-point arithmetic.  */
  INSN_LOADS_MXCSR = 1 << 23,

  /* A call of a function whose return is bare, whatever `cfi' says.  */
  INSN_RETURNS_BARE = 1 << 24,

  /* Integer arithmetic or a move, whose results follow from `inputs', `kept'
     and constants alone.  */
  INSN_ARITHMETIC = 1 << 25,

  /* An indirect call or tail call that goes straight to the entry of a
     function: through no thunk, and to no label or return site.  */
  INSN_GOES_TO_ENTRY = 1 << 26,

  /* It opens a return sequence: `shl $0, (%rsp)', or `not (%rsp)' twice.  */
  INSN_TOUCHES_RETURN = 1 << 27,
  INSN_INVERTS_RETURN = 1 << 28,

  /* Assembly that may give %rsp a value which does not derive from the old
   * one.
   */
  INSN_SWITCHES_STACK = 1 << 29
};

/* The target of a jump that is indirect or leaves the code at hand.  */
#define NO_TARGET SIZE_MAX

struct insn_facts
{
  /* Must be safe before it runs: %rdi for `add (%rdi), %eax'.  The core adds
     %rsp for every transfer of control.  */
  cell_set sensitive;

  /* `written' is computed from `inputs'.  A register that is only stepped from
     sensitive ones, like %rsp in a pop, need be in neither.  */
  cell_set inputs;
  cell_set written;

  /* The part of `written' that also depends on its own old value: %rax for
     `mov %bl, %al', which leaves the upper bytes.  */
  cell_set kept;

  /* Unsafe when control arrives from outside: ALL_BUT_RSP at an entry, a
     landing pad or a label whose address is taken, otherwise empty.  A local
     function leaves out its needs.  */
  cell_set entry_unsafe;

  /* The index of the instruction that a direct jump or branch goes to.  */
  size_t target;

  /* Runs per call of the function, and how many of them take the branch.  */
  float frequency;
  float taken_frequency;

  unsigned traits;
  enum control control;
  enum condition condition;
  enum handover handover; /* The best that the provider can build here.  */
};

/* Whether control can pass from INSN to the instruction after it.  */
bool falls_through (const struct insn_facts *insn);

static inline bool
is_indirect_jump (const struct insn_facts *insn)
{
  return insn->control == CONTROL_JUMP && (insn->traits & INSN_INDIRECT);
}

/* What is unsafe when control comes to INSN from other code.  */
cell_set unsafe_from_outside (const struct insn_facts *insn);

/* Set the frequencies of INSNS from their loops, for code that has no better
   estimate.  */
void estimate_frequencies (struct insn_facts *insns, size_t count);

/* The condition that SUFFIX of LENGTH bytes spells ("nz", "ae"), or
   CONDITION_OTHER.  */
enum condition condition_from_suffix (const char *suffix, size_t length);
const char *condition_suffix (enum condition condition);
enum condition negated_condition (enum condition condition);

#endif
