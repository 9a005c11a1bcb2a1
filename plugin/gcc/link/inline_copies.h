/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Each unit that uses an inline function or a template has a copy of it, and
   the linker keeps the first.  That one may be in a weaker mode.  */

#ifndef SESES_GCC_LINK_INLINE_COPIES_H
#define SESES_GCC_LINK_INLINE_COPIES_H

#include "gcc/compat.h"

/* own_copies.cc: once GCC has finished inlining, make the calls that remain go
   to copies in the unit's own mode, and list what else the unit needs.  */
void keep_inline_copies ();

/* Whether the function NODE gets such a copy.  */
bool has_own_copy (cgraph_node *node);

/* inline_needs.cc: list the inline functions that the unit still refers to by
   their usual name, each with the policy that the unit needs it to have.  An
   LTO object must list ALL of them, because the link may drop the unit's own
   copies before any code is generated.  */
void list_inline_needs (bool all);

/* At an LTO link, strengthen the mode of each copy that remains, until it
   covers what every unit needs.  */
void register_inline_needs_pass (const char *plugin_name);

#endif
