/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The thunks of -mfunction-return and -mindirect-branch.  */

#ifndef CHECK_PATCH_THUNKS_H
#define CHECK_PATCH_THUNKS_H

#include "graph/program.h"

/* Replaces the instruction with the one in BYTES, at the same place and of
   the same length.  */
void stand_in (const Program *program, Insn *insn, const uint8_t *bytes,
               size_t size);

/* Lists the thunks that the file names.  */
void find_thunks (Program *program);

/* The thunk that the instruction branches to, or null.  */
const Thunk *thunk_of (const Program *program, const Insn *insn);

/* If the node branches to a thunk that is patched out, makes it the return or
   the indirect branch that may take its place.  */
void see_through_thunk (Program *program, NodeId id);

#endif
