/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Most instructions do just what many others do, so all that are alike share
   one description.  */

#ifndef CHECK_POOL_H
#define CHECK_POOL_H

#include "x86/operation.h"

typedef struct Pool Pool;

Pool *pool_new (void);
void pool_free (Pool *pool);

/* OPERATION with EFFECTS as its own.  It lasts as long as the pool.  */
const Operation *pooled (Pool *pool, Operation operation, Effects effects);

#endif
