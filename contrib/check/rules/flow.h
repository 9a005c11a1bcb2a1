/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The set of unsafe registers before each instruction, by the rules of
   doc/guarantees.md.  */

#ifndef CHECK_FLOW_H
#define CHECK_FLOW_H

#include "graph/program.h"

/* Facts that hold on every path to a node.  */
enum
{
  FACT_FRAME_POINTER = 1, /* %rbp was last set from %rsp.  */
  FACT_AFTER_LFENCE = 2,  /* Only no-ops have run since an lfence.  */
  FACT_SLOT_TOUCHED = 4,  /* Only no-ops and lfence since shl $0, (%rsp).  */
  FACT_SLOT_INVERTED = 8, /* The same since the first of two not (%rsp).  */
  FACT_SAFE_MXCSR = 16,   /* A barrier has run since it was last loaded.  */
  ALL_FACTS = 31
};

/* There is one for each node, so it has no padding.  */
typedef struct __attribute__ ((packed, aligned (4)))
{
  RegSet unsafe;
  uint16_t constants; /* The general registers that rule 8 spares.  */
  uint8_t facts;
  bool is_reached : 1, is_queued : 1;
} State;

/* The state before each node.  The caller frees it.  */
State *solve_flow (const Program *program);

/* What holds when control arrives at the node other than by an edge.  */
State state_on_entry (const Program *program, NodeId id);
State state_after (const Program *program, NodeId id, State before);
State state_across (const Program *program, const Edge *edge, State before);

#endif
