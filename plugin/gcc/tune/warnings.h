/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Keeps tuning from raising a warning that GCC would not have given.  */

#ifndef SESES_GCC_TUNE_WARNINGS_H
#define SESES_GCC_TUNE_WARNINGS_H

#include "gcc/compat.h"

void register_warning_guard (const char *plugin_name);

/* Each tuning pass that runs before RTL calls this when it changes
   FUNCTION.  */
void note_change (tree function);

/* Turn GCC's warnings off or back on, until the next pass at the latest.  */
void hold_warnings (bool holds);

#endif
