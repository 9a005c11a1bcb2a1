/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The analyses for code in which a return may be a bare one.  */

#ifndef CHECK_RETURNS_H
#define CHECK_RETURNS_H

#include "rules/flow.h"

/* False if the rest of this header has nothing to find.  */
bool has_bare_returns (const Program *program);

/* Adds to the summaries what each function leaves unsafe.  STATES may be
   those from before: a function with cfi=off counts on no callee.  */
void find_unsafe_results (Program *program, const State *states);

/* For each node, whether it is a store that a mask may aim at the return
   address; or null if none is.  The caller frees it.  */
bool *find_stores_at_return (const Program *program, const State *states);

#endif
