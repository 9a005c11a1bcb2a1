/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a call can count on, and what it must provide.

   Code from seses needs nothing and, with cfi=on, leaves everything safe, so
   it has the empty summary.  Two kinds of function differ: one with cfi=off
   leaves registers unsafe, and one that only fences after each load, as GNU as
   does, needs safe arguments.  */

#ifndef CHECK_CALLS_SUMMARY_H
#define CHECK_CALLS_SUMMARY_H

#include "graph/program.h"

/* As a bit of LEAVES_UNSAFE: the callee may end in a bare return.  */
#define BARE_RETURN REG_BIT (REGNO_PATH)

/* As a bit of NEEDS: the callee opens with a check (rule P3).  */
#define CHECKS_POISON REG_BIT (REGNO_SP)

static inline bool
has_summaries (const Program *program)
{
  return program->summaries.count || program->held.needs
         || program->held.leaves_unsafe;
}

/* Adds OTHER to *SUMMARY.  True if that changed.  */
bool summary_join (Summary *summary, Summary other);

/* The summary of the function or the undefined symbol at ADDRESS.  */
Summary summary_at (const Program *program, uint64_t address);

/* True if the node is a call, or a jump that may be a tail call.  */
bool reaches_callee (const Program *program, NodeId id);

/* Where such a node goes, behind any PLT stub.  Zero if that may be any
   function whose address is held.  */
uint64_t callee_address (const Program *program, NodeId id);

/* The summary of all that the node may call.  */
Summary callee_summary (const Program *program, NodeId id);

#endif
