/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Sets that keep one copy of each value, and number them from zero.  Values
   are compared as bytes, and a copy never moves.  */

#ifndef CHECK_INTERN_H
#define CHECK_INTERN_H

#include "support.h"

#define INTERN_BLOCK 256

/* An empty one is all zeros but for SIZE.  */
typedef struct
{
  size_t size; /* Of a member.  */
  VECTOR (char *) blocks;
  uint32_t count;
  uint32_t *slots; /* The number of a member plus one, or zero.  */
  size_t slot_count;
} InternSet;

/* The number of VALUE, which is added if it is new.  */
uint32_t intern (InternSet *set, const void *value);

static inline void *
interned (const InternSet *set, uint32_t number)
{
  return set->blocks.items[number / INTERN_BLOCK]
         + number % INTERN_BLOCK * set->size;
}

/* Frees the members.  The set can be used again.  */
void intern_clear (InternSet *set);

#endif
