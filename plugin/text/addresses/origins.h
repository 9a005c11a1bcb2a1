/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Where addresses come from.  Each value in a register has one origin.  An
   origin is either a leaf, such as one `lea label', or a union of other
   origins, which arises where paths meet.  Whatever happens to the value, such
   as a jump to it, is passed back to each leaf.  */

#ifndef SESES_TEXT_ADDRESSES_ORIGINS_H
#define SESES_TEXT_ADDRESSES_ORIGINS_H

#include "text/listing/listing.h"

typedef uint32_t origin_id;

#define NO_ORIGIN 0

struct origin
{
  struct fate fate;
  unsigned widenings; /* How often the range of `fate' has grown.  */
  uint32_t first_input;
  uint32_t visit; /* The number of the last search that visited it.  */

  /* For a leaf: the item whose address it is.  Otherwise NO_INDEX.  */
  size_t item;
  size_t base; /* For a distance: the item that it counts from, or NO_INDEX. */
  size_t table; /* For the union of a table's entries: its label, plus one.  */
};

struct origin_input
{
  origin_id origin;
  uint32_t next;
};

/* All zeros is an empty graph.  Element 0 of each array stands for none.  */
struct origins
{
  struct origin *all;
  size_t count, capacity;
  struct origin_input *inputs;
  size_t input_count, input_capacity;

  origin_id *pending;
  size_t pending_capacity;
  uint32_t visits;
  size_t steps_searched;
};

/* A leaf for ITEM, or with NO_INDEX an empty union.  */
origin_id new_origin (struct origins *origins, size_t item);
void add_input (struct origins *origins, origin_id to, origin_id input);

/* Add FATE to ORIGIN and to all that it is a union of.  */
void spread_fate (struct origins *origins, origin_id origin, struct fate fate);

/* Append the items of all leaves under ORIGIN to the targets of LISTING.  The
   searches of one text share a budget of steps.  Once that is spent, add
   nothing and return false.  */
bool list_leaves (struct origins *origins, origin_id origin,
                  struct listing *listing);

void origins_free (struct origins *origins);

/* The greatest common divisor of A and B.  */
uint32_t common_stride (uint32_t a, uint32_t b);

#endif
