/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Jumps through a table whose tag is the index (rules P3 and P6).  */

#ifndef CHECK_POISON_SWITCHES_H
#define CHECK_POISON_SWITCHES_H

#include "graph/program.h"

/* Gives INSN_TAG_INDEX to each tag that is shown to be the index of its jump,
   where each case that checks an index checks its own.  */
void mark_index_tags (Program *program);

/* How many cases the jump at ID has, if its tag is marked so; or else 0.  */
size_t count_cases (const Program *program, NodeId id);

/* Where that jump goes for INDEX.  */
uint64_t case_at (const Program *program, NodeId id, size_t index);

#endif
