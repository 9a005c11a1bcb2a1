/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What instructions do, by name.  Wherever this is unsure it errs towards more
   inputs and more sensitive operands.  */

#ifndef SESES_TEXT_X86_MNEMONIC_H
#define SESES_TEXT_X86_MNEMONIC_H

#include "core/facts.h"
#include "support/names.h"

/* How an instruction treats the operands that are written out.  */
enum form
{
  FORM_UNKNOWN,
  FORM_READ,     /* It only reads them.  */
  FORM_WRITE,    /* It computes the first from the rest.  */
  FORM_UPDATE,   /* It computes the first from them all.  */
  FORM_EXCHANGE, /* It may change any.  */
  FORM_ADDRESS,  /* lea.  */
  FORM_IGNORE,   /* nop.  */
  FORM_TOUCH,    /* Each is an address, even in a register.  */
  FORM_MULTIPLY, /* imul, whose form depends on the number of operands.  */
  FORM_DIVIDE,
  FORM_STRING,
  FORM_STRING_TEST, /* cmps and scas.  */
  FORM_BRANCH,
  FORM_SHORT_BRANCH, /* It reaches no further than 128 bytes.  */
  FORM_JUMP,
  FORM_CALL,
  FORM_RETURN,
  FORM_FAR,  /* A far jump, call or return.  */
  FORM_STOP, /* iret and its like.  */
  FORM_PREFIX
};

enum quirk
{
  /* It has no input if both operands are one register, as in `xor %eax,
     %eax'.  */
  QUIRK_ZEROES = 1 << 0,
  QUIRK_BIT_OFFSET = 1 << 1, /* Its second operand is part of the address.  */
  QUIRK_MASKED = 1 << 2,     /* Vector operands choose what is accessed.  */
  QUIRK_SIZED = 1 << 3       /* Narrow forms write only part of `writes'.  */
};

struct mnemonic
{
  enum form form;

  /* The implicit operands.  */
  cell_set reads;
  cell_set writes;
  cell_set may_write;
  cell_set sensitive;

  unsigned traits;
  unsigned quirks;
};

struct name_table mnemonic_table (void);

/* NAME may have an AT&T size suffix.  *CONDITION is set for jcc.  */
struct mnemonic find_mnemonic (const struct name_table *table,
                               struct slice name, enum condition *condition);

/* The same for an instruction that has a vector register as an operand.  */
struct mnemonic find_vector_mnemonic (struct slice name);

/* Whether the time of NAME depends on its inputs, as that of an integer
   division does.  */
bool is_slow_arithmetic (struct slice name);

/* The flags that CONDITION tests.  */
cell_set condition_cells (enum condition condition);

#endif
