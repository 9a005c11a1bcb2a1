/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The shared copies of operations and of their effects.  */

#include "x86/pool.h"

#include "intern.h"

#include <stdlib.h>

struct Pool
{
  InternSet effects, operations;
};

static const void *
shared_copy (InternSet *set, const void *value)
{
  return interned (set, intern (set, value));
}

const Operation *
pooled (Pool *pool, Operation operation, Effects effects)
{
  operation.effects = shared_copy (&pool->effects, &effects);
  return shared_copy (&pool->operations, &operation);
}

Pool *
pool_new (void)
{
  Pool pool = { { .size = sizeof (Effects) }, { .size = sizeof (Operation) } };
  return duplicate (&pool, sizeof pool);
}

void
pool_free (Pool *pool)
{
  if (!pool)
    return;
  intern_clear (&pool->effects);
  intern_clear (&pool->operations);
  free (pool);
}
