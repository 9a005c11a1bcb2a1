/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the objects of a file need of the inline functions that they share.  */

#ifndef CHECK_RULES_INLINE_NEEDS_H
#define CHECK_RULES_INLINE_NEEDS_H

#include "graph/program.h"

/* Adds a finding for each copy that is weaker than some object needs.  */
void report_weaker_copies (Program *program);

/* How many of those functions a library exports, so that the dynamic loader
   may put another module's copy in their place.  */
size_t count_replaceable_copies (const Program *program);

/* In a file with no symbols: how many inline functions could not be checked
   for this.  */
size_t count_unseen_copies (const Program *program);

#endif
