/* SPDX-License-Identifier: GPL-3.0-or-later */
/* GCC's headers in the order they need, the C core's headers, and every
   difference between GCC versions.  */

#ifndef SESES_GCC_COMPAT_H
#define SESES_GCC_COMPAT_H

#define INCLUDE_MEMORY

/* Automake defines these for seses, and GCC's configuration for GCC.  */
static const char seses_version[] = PACKAGE_VERSION;
#undef PACKAGE_BUGREPORT
#undef PACKAGE_NAME
#undef PACKAGE_STRING
#undef PACKAGE_TARNAME
#undef PACKAGE_URL
#undef PACKAGE_VERSION

#include "gcc-plugin.h"
#include "bversion.h"

#include "backend.h"
#include "target.h"
#include "rtl.h"
#include "tree.h"
#include "df.h"
#include "memmodel.h"
#include "tm_p.h"
#include "stringpool.h"
#include "attribs.h"
#include "insn-config.h"
#include "regs.h"
#include "emit-rtl.h"
#include "recog.h"
#include "cgraph.h"
#include "diagnostic.h"
#include "context.h"
#include "except.h"
#include "flags.h"
#include "langhooks.h"
#include "opts.h"
#include "output.h"
#include "predict.h"
#include "rtl-iter.h"
#include "sreal.h"
#include "toplev.h"
#include "tree-pass.h"

extern "C"
{
#include "support/memory.h"
#include "core/output/record.h"
#include "core/output/report.h"
#include "core/output/spelling.h"
#include "text/fragment.h"
}

/* From builtins.h, which needs MPC's headers.  */
extern bool is_inexpensive_builtin (tree);

/* Whether the current function may clobber no register of its caller's.  */
static inline bool
saves_all_registers ()
{
#if BUILDING_GCC_VERSION >= 14000
  return cfun->machine->call_saved_registers == TYPE_NO_CALLER_SAVED_REGISTERS;
#else
  return cfun->machine->no_caller_saved_registers;
#endif
}

static inline bool
has_large_code_model ()
{
  return ix86_cmodel == CM_LARGE || ix86_cmodel == CM_LARGE_PIC;
}

/* -mharden-sls came with GCC 11.3.  */
static inline bool
hardens_straight_lines ()
{
#ifdef ix86_harden_sls
  return ix86_harden_sls != harden_sls_none;
#else
  return false;
#endif
}

/* The string constant of a top-level asm.  GCC 15 lets one have operands.  */
static inline tree &
toplevel_asm_string (asm_node *node)
{
  return TREE_CODE (node->asm_str) == ASM_EXPR ? ASM_STRING (node->asm_str)
                                               : node->asm_str;
}

static inline const char *
toplevel_asm_text (asm_node *node)
{
  gcc_assert (TREE_CODE (toplevel_asm_string (node)) == STRING_CST);
  return TREE_STRING_POINTER (toplevel_asm_string (node));
}

static inline void
set_toplevel_asm_text (asm_node *node, const char *text)
{
  toplevel_asm_string (node) = build_string (strlen (text) + 1, text);
}

static inline asm_node *
next_toplevel_asm (asm_node *node)
{
  return static_cast<asm_node *> (node->next);
}

/* The switch behind -w.  */
static inline bool &
are_warnings_off ()
{
#if BUILDING_GCC_VERSION >= 14000
  return global_dc->m_inhibit_warnings;
#else
  return global_dc->dc_inhibit_warnings;
#endif
}

/* From GCC 12 on, a pass of its own warns of overflows in calls.  */
static const bool expansion_checks_accesses = BUILDING_GCC_VERSION < 12000;

/* The switch that lets warnings through in system headers.  */
static inline bool &
warns_in_system_headers ()
{
#if BUILDING_GCC_VERSION >= 14000
  return global_dc->m_warn_system_headers;
#else
  return global_dc->dc_warn_system_headers;
#endif
}

#endif
