/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Sites that control reaches only once they have been patched.  */

#ifndef CHECK_PATCH_BYPASS_H
#define CHECK_PATCH_BYPASS_H

#include "graph/program.h"

/* True if SITE is such a one.  It needs all edges.  */
bool is_original_bypassed (const Program *program, uint64_t site);

#endif
