/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The branches that a kernel patches: those to the thunks of -mfunction-return
   and -mindirect-branch, to a tracer, and through a variable.  */

#ifndef CHECK_PATCH_THUNKS_H
#define CHECK_PATCH_THUNKS_H

#include "graph/program.h"

/* Replaces the instruction with the one in BYTES, at the same place and of
   the same length.  */
void stand_in (const Program *program, Insn *insn, const uint8_t *bytes,
               size_t size);

/* The stub of a static call is a jump or a return in five bytes, and a mark.
   The kernel may send it to any function.  */
#define STUB_SIZE 8
bool is_static_call_stub (const Function *function);

/* True if ADDRESS is that of __fentry__, which -mfentry calls.  */
bool is_tracer (const Image *image, uint64_t address);

/* True of "call __fentry__".  */
bool calls_tracer (const Program *program, const Insn *insn);

/* True of "call *variable(%rip)".  */
static inline bool
calls_through_variable (const Insn *insn)
{
  return insn->kind == INSN_INDIRECT_CALL && effects_of (insn)->is_fused
         && !effects_of (insn)->operands
         && effects_of (insn)->address == REG_BIT (REGNO_SP)
         && insn->operation->base != REGNO_SP;
}

/* Lists the thunks that the file names.  */
void find_thunks (Program *program);

/* The thunk that the instruction branches to, or null.  */
const Thunk *thunk_of (const Program *program, const Insn *insn);

/* If the node branches to a thunk that is patched out, makes it the return or
   the indirect branch that may take its place.  */
void see_through_thunk (Program *program, NodeId id);

#endif
