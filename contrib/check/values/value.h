/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Abstract values: what a register may hold, as far as addresses go.

   A value is a union of a few terms, and of the cases that its flags stand
   for.  In the usual code for a switch:

        lea     table(%rip), %rdx       # address: table
        movslq  (%rdx,%rdi,4), %rax     # entry: table[?]
        add     %rdx, %rax              # entry: table + table[?]
        jmp     *%rax  */

#ifndef CHECK_VALUE_H
#define CHECK_VALUE_H

#include "graph/program.h"

/* In a sum, the operand of the later kind decides the kind of the result.  */
typedef enum __attribute__ ((packed))
{
  /* The number BASE.  For the distance "a - b" between two labels, TABLE is
     a.  */
  TERM_NUMBER,
  TERM_ADDRESS, /* BASE.  */
  /* Used during arithmetic, for the part of a value that its flags
     describe.  */
  TERM_UNKNOWN,
  TERM_INDEXED, /* BASE plus an unknown amount.  */
  TERM_ENTRY,   /* BASE + SCALE * some entry of TABLE.  */
  /* BASE plus the value that %rsp had at the node whose number is in
     TABLE.  */
  TERM_STACK,
  /* BASE plus the return address of the function that holds the node
     TABLE.  */
  TERM_RETURN
} TermKind;

/* The traits of a term.  */
enum
{
  TERM_IS_GUESS = 1,  /* A bare number that may only look like an address.  */
  TERM_IS_OWN = 2,    /* The address of the instruction that made it.  */
  TERM_IS_RETURN = 4, /* Pushed by a call to a label of the same function.  */
  TERM_IS_COMPUTED = 8,       /* Something was added to the address.  */
  TERM_IS_SIGNED = 16,        /* The table's entries are signed.  */
  TERM_HAS_BASE = 32,         /* An entry's BASE is an address.  */
  TERM_IS_SELF_RELATIVE = 64, /* Each entry is added to its own address.  */
  TERM_IS_STALE = 128,        /* A callee has most likely replaced it.  */
  /* It was made from an address of data.  Only an added constant can have
     moved it into the code.  */
  TERM_IS_FROM_DATA = 256,
  TERM_IS_DISTANCE = 512,   /* The unknown amount was subtracted.  */
  TERM_IS_FROM_ENTRY = 1024 /* A constant was added to a function's address. */
};

typedef struct
{
  uint64_t base, table;
  TermKind kind;
  uint16_t traits;
  uint8_t width; /* Of an entry, in bytes.  */
  int8_t scale;
  /* The constant that the code has subtracted from the address that it named:
     4 for "-4(%rdx,%rcx,2)".  */
  uint16_t bias;
} Term;

enum
{
  /* It came unchanged from memory or from a caller.  If it is an address of
     code, it is therefore one that the file holds.  */
  VALUE_UNKNOWN = 1,
  VALUE_COMPUTED = 2, /* By arithmetic on what is unknown.  */
  VALUE_ALTERED
  = 4, /* By arithmetic on code addresses that was not followed.  */
  /* It may be an address of code whose term was dropped, for lack of room.  */
  VALUE_LOST_CODE = 8,
  /* One of its paths leads out of a call that perhaps never returns, so some
     of its cases may be impossible.  */
  VALUE_PAST_CALL = 16,
  /* Set with VALUE_COMPUTED if the arithmetic included an addition.  That
     could step from a label that was stored and loaded again. glibc's pointer
     guard uses only xor and rotations, and so does not set this.  */
  VALUE_SUMMED = 32
};

#define MAX_TERMS 3

typedef struct
{
  uint8_t flags, count;
  uint8_t mask; /* If not zero, its unknown part has no other bits.  */
  Term terms[MAX_TERMS];
} Value;

#define FOR_EACH_TERM(term, value)                                            \
  for (const Term *term = (value)->terms;                                     \
       term < (value)->terms + (value)->count; term++)

static inline Value
value_of_flags (unsigned flags)
{
  return (Value){ .flags = flags };
}

static inline Value
value_of_term (Term term)
{
  return (Value){ .count = 1, .terms = { term } };
}

/* The term, if the value is certain to be it and it is of that KIND.  */
static inline const Term *
sole_term (const Value *value, TermKind kind)
{
  return value->count == 1 && !(value->flags & ~VALUE_PAST_CALL)
                 && value->terms[0].kind == kind
             ? value->terms
             : NULL;
}

/* True for "&&base + offsets[?]" in a function with a record.  The analysis
   counts all labels of that table as held.  A union may therefore drop this
   term, and treat the value as any other pointer.  */
bool is_label_plus_entry (const Program *program, const Term *term);

/* True if the program cannot write to SECTION.  */
bool is_constant (const Section *section);

/* Whether a jump table at ADDRESS is read-only.  Linux's .rodata is marked as
   writable, for variables that it sets as it boots, and is protected then.  */
bool holds_constant_table (const Program *program, uint64_t address);

/* A total order.  */
int compare_terms (const Term *a, const Term *b);

/* Makes *VALUE the union of both.  True if it changed.  A value can change
   only a few times.  */
bool value_join (const Program *program, Value *value, const Value *other);

/* A + SCALE * B, in a register of SIZE bytes.  */
Value value_add (const Program *program, const Value *a, const Value *b,
                 int scale, unsigned size);

/* The result of any other arithmetic on VALUE.  */
Value value_altered (const Program *program, const Value *value);

/* The low SIZE bytes of VALUE, extended.  */
Value value_extended (const Program *program, const Value *value,
                      unsigned size, bool is_signed);

/* The SIZE bytes at ADDRESS, unless that is on the stack.  */
Value value_loaded (const Program *program, const Value *address,
                    unsigned size);

#endif
