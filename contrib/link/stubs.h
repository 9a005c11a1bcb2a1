/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The hardened stubs that stand in for a PLT.  */

#ifndef SESES_LINK_STUBS_H
#define SESES_LINK_STUBS_H

#include "core/options.h"
#include "link/plt.h"

/* Nothing refers to the stubs, so the linker is told to keep this symbol.  */
#define STUBS_SYMBOL "__seses_stubs"

/* Append to OUT the assembly of an object with a stub for each entry.  */
void print_stubs (const struct plt *plt, const struct policy *policy,
                  struct text_buffer *out);

/* OUTPUT was linked with that object.  Patch each PLT entry to jump to its
   stub, and each stub to load its slot of the GOT.  Return null, or a message
   that says why this cannot be done.  */
const char *connect_stubs (const struct output *output,
                           const struct plt *planned,
                           const struct policy *policy);

/* Fill the code of PLT with traps.  A linker may write some with no entry.  */
void remove_plt (const struct output *output, const struct plt *plt);

#endif
