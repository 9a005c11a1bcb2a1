/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Two hash sets with open addressing.  Their members are compared as bytes,
   and lie in blocks that never move.  */

#include "x86/pool.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#define BLOCK_MEMBERS 256
#define FIRST_SLOTS 256

typedef struct
{
  size_t size; /* Of a member.  */
  VECTOR (char *) blocks;
  uint32_t count;
  uint32_t *slots; /* The number of a member plus one, or zero.  */
  size_t slot_count;
} Set;

struct Pool
{
  Set effects, operations;
};

static void *
member (const Set *set, uint32_t number)
{
  return set->blocks.items[number / BLOCK_MEMBERS]
         + number % BLOCK_MEMBERS * set->size;
}

/* The slot that has VALUE, or else the empty one where it belongs.  */
static uint32_t *
slot_of (const Set *set, const void *value)
{
  size_t i = crc32_z (0, value, set->size) & (set->slot_count - 1);
  while (set->slots[i]
         && memcmp (member (set, set->slots[i] - 1), value, set->size) != 0)
    i = (i + 1) & (set->slot_count - 1);
  return &set->slots[i];
}

static void
grow (Set *set)
{
  free (set->slots);
  set->slot_count = set->slot_count ? 2 * set->slot_count : FIRST_SLOTS;
  set->slots = allocate_zeroed (set->slot_count, sizeof *set->slots);
  for (uint32_t i = 0; i < set->count; i++)
    *slot_of (set, member (set, i)) = i + 1;
}

static const void *
intern (Set *set, const void *value)
{
  if (set->count >= set->slot_count / 3 * 2)
    grow (set);
  uint32_t *slot = slot_of (set, value);
  if (!*slot)
    {
      if (set->count % BLOCK_MEMBERS == 0)
        PUSH (set->blocks, allocate_zeroed (BLOCK_MEMBERS, set->size));
      memcpy (member (set, set->count), value, set->size);
      *slot = ++set->count;
    }
  return member (set, *slot - 1);
}

const Operation *
pooled (Pool *pool, Operation operation, Effects effects)
{
  operation.effects = intern (&pool->effects, &effects);
  return intern (&pool->operations, &operation);
}

Pool *
pool_new (void)
{
  Pool pool = { { .size = sizeof (Effects) }, { .size = sizeof (Operation) } };
  return duplicate (&pool, sizeof pool);
}

static void
set_free (Set *set)
{
  FOR_EACH (block, set->blocks)
    free (*block);
  free (set->blocks.items);
  free (set->slots);
}

void
pool_free (Pool *pool)
{
  if (!pool)
    return;
  set_free (&pool->effects);
  set_free (&pool->operations);
  free (pool);
}
