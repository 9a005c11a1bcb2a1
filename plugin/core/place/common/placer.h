/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The state that the steps of placement share.  */

#ifndef SESES_CORE_PLACE_COMMON_PLACER_H
#define SESES_CORE_PLACE_COMMON_PLACER_H

#include "core/place/common/placement.h"

/* How control reaches an instruction.  */
struct in_edges
{
  unsigned jumps;    /* Direct jumps and branches to it.  */
  bool from_outside; /* By an entry or a jump table.  */
  bool after_lfence; /* Only ever straight from an lfence.  */
  bool after_barrier;

  /* No known path leads here, apart from a loop that starts here.  The
     instruction is therefore treated as an entry.  */
  bool is_unreached;
};

/* Code under placement.  */
struct placer
{
  const struct code *code;
  const struct policy *policy;
  const struct level_rules *rules; /* Of the level that is guaranteed.  */
  const struct in_edges *in_edges;
  struct placement *placements;
  bool hands_over; /* Rule P6 applies.  */
};

/* Whether INSN jumps to another instruction of the same code.  */
static inline bool
has_local_target (const struct insn_facts *insn)
{
  return (insn->control == CONTROL_BRANCH || insn->control == CONTROL_JUMP)
         && insn->target != NO_TARGET;
}

static inline bool
is_jumped_to (const struct in_edges *edges)
{
  return edges->jumps || edges->from_outside;
}

static inline bool
is_fallen_into (const struct placer *placer, size_t index)
{
  return index > 0 && falls_through (&placer->code->insns[index - 1]);
}

#endif
