/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What an asm statement means for `seses_rsb_guard'.  */

#ifndef SESES_TEXT_X86_RSB_ASM_H
#define SESES_TEXT_X86_RSB_ASM_H

#include "core/place/fences/rsb_guard.h"

struct asm_guard_role
{
  enum guard_step step;
  bool returns; /* It has a return, before which no guard can go.  */
};

/* Read the TEXT of an asm statement, its operands filled in.  */
struct asm_guard_role guard_role_of_asm (const char *text);

#endif
