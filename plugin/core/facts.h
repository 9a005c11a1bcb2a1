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

  /* A pseudo-register that tracks whether the poison is current.  It is unsafe
     where the CPU may be on a wrong path while %r11 is still 0.  */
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
  HANDOVER_NONE,     /* No handover fits here, so a barrier is needed.  */
  HANDOVER_NEEDLESS, /* The target has no check, and ignores %r11.  */
  HANDOVER_ONES,     /* All ones, which send any check to its fence.  */
  HANDOVER_POISON,   /* The poison as it is, for a local function.  */

  /* The rest are tags.  Each is the poison ORed with a value that the target
     expects: KERNEL_TAG, the address of a symbol, the register that the branch
     goes through, the index into a jump table, or the return address.  */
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

  INSN_BARRIER = 1 << 3,  /* lfence, cpuid or serialize.  */
  INSN_LFENCE = 1 << 4,   /* lfence, the one barrier that `cfi' accepts.  */
  INSN_INDIRECT = 1 << 5, /* A jump or call with a computed target.  */
  INSN_DATA_INVARIANT = 1 << 6, /* Scalar, with data-independent timing.  */
  INSN_SETS_FRAME_POINTER = 1 << 7, /* The prologue's mov %rsp, %rbp.  */

  /* No code may be put directly before this instruction, as with endbr64.  Any
     fence that it needs goes earlier.  If there is no such place, its
     placement says `is_unmet'.  */
  INSN_PINNED = 1 << 8,

  /* A marker with no code, such as the end of a part.  It gets a fence only if
     a `sensitive' cell is unsafe.  Two fences with only a phantom between them
     count as adjacent.  */
  INSN_PHANTOM = 1 << 9,

  INSN_TABLE_TARGET = 1 << 10, /* A jump table leads here.  */
  /* No code may be put on this branch's taken edge.  */
  INSN_NO_STUB = 1 << 11,
  INSN_NO_MASK = 1 << 12, /* A branch whose edges can hold no mask.  */

  /* The first instruction of a cold part.  The code that is linked ahead of it
     may fall into it, as after a noreturn call, but only on a wrong path.  */
  INSN_RUN_INTO = 1 << 13,

  /* It stands for code that is not known here, such as an asm statement or the
     kernel behind a system call.  No level trusts what it writes.  */
  INSN_OPAQUE = 1 << 14,

  /* A phantom at the end of a section, which no stub may be moved across.  */
  INSN_ENDS_SECTION = 1 << 15,

  /* A branch that reaches only 128 bytes, like jrcxz.  */
  INSN_SHORT_RANGE = 1 << 16,

  /* A jump whose target is hardened separately and is not treated as an entry,
     like `jmp 1f' to another asm statement.  Every cell must be safe at this
     jump.  */
  INSN_LEAVES_UNSEEN = 1 << 17,

  /* An lfence must come directly before it, whatever is safe.  */
  INSN_WANTS_LFENCE = 1 << 30,

  /* A fused instruction that the provider can write in steps, with a fence
     between: `div (%rdi)' as a load and a division.  */
  INSN_SPLITS = 1 << 18,
  INSN_REPEATS = 1 << 19, /* Those steps are a loop, as for `repe cmpsb'.  */

  /* The report has already counted this instruction.  */
  INSN_COUNTED = 1 << 20,

  /* No code may be put between this instruction and the labels of the
     next.  */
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

  /* The start of a return sequence.  The first trait is for `shl $0, (%rsp)',
     and the second for each `not (%rsp)' of a pair.  */
  INSN_TOUCHES_RETURN = 1 << 27,
  INSN_INVERTS_RETURN = 1 << 28,

  /* Assembly that may switch to another stack, like `mov %rax, %rsp'.  */
  INSN_SWITCHES_STACK = 1 << 29
};

/* The target of a jump that is indirect or leaves the code at hand.  */
#define NO_TARGET SIZE_MAX

struct insn_facts
{
  /* The cells that must be safe before the instruction runs: %rdi for `add
     (%rdi), %eax'.  The core adds %rsp for every transfer of control.  */
  cell_set sensitive;

  /* The instruction computes `written' from `inputs'.  A register that only
     advances by a constant and is sensitive already, like %rsp in a pop, may
     be left out of both.  */
  cell_set inputs;
  cell_set written;

  /* The part of `written' that also depends on its own old value: %rax for
     `mov %bl, %al', which leaves the upper bytes.  */
  cell_set kept;

  /* The cells that are unsafe when control arrives from outside.  This is
     ALL_BUT_RSP at an entry, a landing pad or a label whose address is taken,
     and empty elsewhere.  At the entry of a local function it leaves out the
     registers that the callers make safe.  */
  cell_set entry_unsafe;

  /* The index of the instruction that a direct jump or branch goes to.  */
  size_t target;

  /* How often the instruction runs in one call of the function, and how many
     of those runs take the branch.  */
  float frequency;
  float taken_frequency;

  unsigned traits;
  enum control control;
  enum condition condition;
  enum handover handover; /* The cheapest handover that can be built here.  */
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
