/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a register or a slot of the stack may hold, as far as addresses of code
   are concerned, and what arithmetic makes of that.  */

#ifndef SESES_TEXT_ADDRESSES_VALUE_H
#define SESES_TEXT_ADDRESSES_VALUE_H

#include "text/addresses/origins.h"

/* A value has each kind that some path gives it.  */
enum value_kind
{
  /* A number, or a pointer of none of the kinds below.  */
  VALUE_NUMBER = 1 << 0,
  VALUE_CODE = 1 << 1, /* One of its origin's addresses, plus its range. */
  /* Such an address minus a base, as in `case - table'.  */
  VALUE_DISTANCE = 1 << 2,
  VALUE_TABLE = 1 << 3, /* It points into data that holds such addresses. */
  VALUE_DISTANCE_TABLE = 1 << 4,
  VALUE_STACK = 1 << 5, /* %rsp as it was at the entry, plus its range.  */

  /* A sum of unknown numbers, one of which may be an address that was stored
     and loaded again.  */
  VALUE_COMPUTED = 1 << 6,

  /* Something was added to the address, so other code may jump to the
     result.  */
  VALUE_STEPPED = 1 << 7,

  /* It is computed from an address in a way that is not followed, like `label
     - %rax', or %rax after `setb %al'.  That matters only if this text jumps
     to it.  */
  VALUE_DERIVED = 1 << 8,

  VALUE_POINTER = VALUE_TABLE | VALUE_DISTANCE_TABLE
};

/* All zeros is the value in code that no path has reached yet.  */
struct value
{
  unsigned kinds;
  origin_id origin;

  /* The offsets that may have been added: `low', `low' + `stride', and so on
     up to `high'.  FAR_BELOW and FAR_ABOVE stand for no bound.  The stride of
     a single offset is 0.  */
  int32_t low, high;
  uint32_t stride;
};

/* Where a union of origins is kept, to be made when first needed.  */
struct merger
{
  struct origins *origins;
  origin_id *merged;
};

struct value unknown_value (void);
struct value constant_value (long long constant);
struct value address_value (unsigned kind, origin_id origin);

bool is_exact (struct value value, unsigned kind);
bool is_displaced (struct value value);

/* Whether VALUE may be an address, and so is worth tracking on the stack.  */
bool is_followed (struct value value);

/* The value that covers both A and B.  */
struct value either (struct merger merger, struct value a, struct value b);

/* Make *INTO cover VALUE too, and return whether that changed it.  A bound
   that has to move becomes FAR_BELOW or FAR_ABOVE, so the analysis of a loop
   soon ends.  */
bool widen (struct merger merger, struct value *into, struct value value);

struct value sum_of (struct merger merger, struct value a, struct value b);
struct value difference_of (struct merger merger, struct value a,
                            struct value b);
struct value product_of (struct value value, long long factor);
struct value masked_by (struct value value, long long mask);

/* The result of any other operation on VALUE.  */
struct value derived_from (struct value value);

/* VALUE as it is read from, or written to, a register of 32 bits.  */
struct value truncated (struct value value);

#endif
