/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Whether a file is covered against Spectre v2, in which an indirect branch is
   mispredicted to a place of the adversary's choice.  */

#ifndef CHECK_LANDINGS_H
#define CHECK_LANDINGS_H

#include "graph/program.h"

/* Makes each endbr64 an entry, in code whose producer took it for one.  */
void mark_landings (Program *program);

/* These are for a program whose findings are complete.  */

/* The indirect calls and jumps.  Code with retpolines has none.  */
size_t count_indirect_branches (const Program *program);

/* Those with the prefix notrack, which IBT lets go anywhere.  */
size_t count_untracked_branches (const Program *program);

/* The places whose bytes decode as endbr64, apart from entries that treat
   every register as unsafe.  */
size_t count_unsafe_landings (const Program *program);

/* One if nothing says that the file can run under IBT, and otherwise zero.  */
size_t count_unmarked_for_ibt (const Program *program);

#endif
