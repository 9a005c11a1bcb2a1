/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Sites that control reaches only once they have been patched.  */

#ifndef CHECK_PATCH_BYPASS_H
#define CHECK_PATCH_BYPASS_H

#include "graph/program.h"

/* True if the original code of SITE never runs.  Call this once the graph has
   all its edges.  */
bool is_original_bypassed (const Program *program, uint64_t site);

#endif
