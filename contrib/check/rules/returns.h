/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The analyses for code in which a return may be a bare one.  */

#ifndef CHECK_RETURNS_H
#define CHECK_RETURNS_H

#include "rules/flow.h"

/* False if the rest of this header has nothing to find.  */
bool has_bare_returns (const Program *program);

/* Adds to the summaries what each function leaves unsafe.  STATES need not
   include those summaries yet, because a function with cfi=off relies on no
   callee.  */
void find_unsafe_results (Program *program, const State *states);

/* For each node, whether it stores through a masked register, and so could
   overwrite the return address on a wrong path.  Returns null if no node does.
   The caller frees the result.  */
bool *find_stores_at_return (const Program *program, const State *states);

#endif
