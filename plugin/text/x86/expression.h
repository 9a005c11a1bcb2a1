/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Sums up an expression or an operand: a number, the places in the text that
   are added and subtracted, and the registers of an address.  So
   `2f - 1b + 4*2(%rax,%rcx,8)' is 8, two places and two registers.  */

#ifndef SESES_TEXT_X86_EXPRESSION_H
#define SESES_TEXT_X86_EXPRESSION_H

#include "core/output/spelling.h"
#include "support/names.h"
#include "text/syntax/lexer.h"

enum sum_trait
{
  SUM_COMPLEX = 1 << 0,        /* It is more than a sum, or not understood.  */
  SUM_OUTSIDE_SYMBOL = 1 << 1, /* It names something defined elsewhere.  */
  SUM_RIP = 1 << 2,
  SUM_SEGMENT = 1 << 3, /* It is relative to %fs or %gs.  */
  /* label@GOTPCREL: the slot that holds the address.  */
  SUM_GOT_SLOT = 1 << 4,
  /* label@GOTOFF: the address minus that of the GOT.  */
  SUM_GOT_OFFSET = 1 << 5,
  SUM_GOT_ITSELF = 1 << 6 /* It is the distance from here to the GOT.  */
};

enum
{
  MAX_SUM_REGISTERS = 2
};

struct sum
{
  long long constant;

  /* Statements, or NO_INDEX.  */
  size_t added;
  size_t subtracted;

  unsigned traits;
  unsigned register_count;
  struct
  {
    cell_set cell;
    long long scale;
  } registers[MAX_SUM_REGISTERS];
};

struct sum_reader
{
  const struct dialect *dialect;

  /* The value of TOKEN, which is a name, a numeric label or `.'.  */
  struct sum (*resolve) (void *self, struct token token);

  /* A sum can hold one added place and one subtracted place.  If an expression
     has more, the others are passed to this function, unless it is null.  */
  void (*overflow) (void *self, const struct sum *sum);
  void *self;
};

/* A sum of the number CONSTANT alone.  */
struct sum number_sum (long long constant);

static inline bool
names_place (const struct sum *sum)
{
  return sum->added != NO_INDEX || sum->subtracted != NO_INDEX;
}

struct sum read_sum (const struct sum_reader *reader, struct slice text);

#endif
