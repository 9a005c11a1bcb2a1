/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Showing ccache the files that the driver hides from it.  */

#ifndef SESES_DRIVER_CCACHE_H
#define SESES_DRIVER_CCACHE_H

#include "common/words.h"

bool is_run_by_ccache (void);

/* Run the preprocessor GCC, which writes to OUTPUT or, if that is null, to
   standard output.  Then make its output depend on each of TOOLS.  Return the
   status to exit with.  */
int preprocess_for_ccache (const struct words *gcc, const char *output,
                           const struct words *tools);

#endif
