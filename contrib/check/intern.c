/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A hash set with open addressing.  */

#include "intern.h"

#include <stdlib.h>
#include <string.h>

#define FIRST_SLOTS 256

/* Fibonacci hashing, a word at a time.  A rest of under a word is left out. */
static size_t
hash (const char *bytes, size_t size)
{
  uint64_t sum = 0, word;
  for (size_t i = 0; i + sizeof word <= size; i += sizeof word)
    {
      memcpy (&word, bytes + i, sizeof word);
      sum = (sum ^ word) * UINT64_C (0x9e3779b97f4a7c15);
      sum ^= sum >> 32;
    }
  return sum;
}

/* The slot that has VALUE, or else the empty one where it belongs.  */
static uint32_t *
slot_of (const InternSet *set, const void *value)
{
  size_t i = hash (value, set->size) & (set->slot_count - 1);
  while (set->slots[i]
         && memcmp (interned (set, set->slots[i] - 1), value, set->size) != 0)
    i = (i + 1) & (set->slot_count - 1);
  return &set->slots[i];
}

static void
grow (InternSet *set)
{
  free (set->slots);
  set->slot_count = set->slot_count ? 2 * set->slot_count : FIRST_SLOTS;
  set->slots = allocate_zeroed (set->slot_count, sizeof *set->slots);
  for (uint32_t i = 0; i < set->count; i++)
    *slot_of (set, interned (set, i)) = i + 1;
}

uint32_t
intern (InternSet *set, const void *value)
{
  if (set->count >= set->slot_count / 3 * 2)
    grow (set);
  uint32_t *slot = slot_of (set, value);
  if (!*slot)
    {
      if (set->count % INTERN_BLOCK == 0)
        PUSH (set->blocks, allocate_zeroed (INTERN_BLOCK, set->size));
      memcpy (interned (set, set->count), value, set->size);
      *slot = ++set->count;
    }
  return *slot - 1;
}

void
intern_clear (InternSet *set)
{
  FOR_EACH (block, set->blocks)
    free (*block);
  free (set->blocks.items);
  free (set->slots);
  *set = (InternSet){ .size = set->size };
}
