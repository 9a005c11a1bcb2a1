/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finds the registers that hold a value built from constants, %rip and %rsp
   alone.  No misprediction can put a secret there (rule 8).  */

#ifndef SESES_CORE_PLACE_COMMON_CONSTANTS_H
#define SESES_CORE_PLACE_COMMON_CONSTANTS_H

#include "core/place/common/placer.h"

/* Return those registers as they are after each instruction, to be released
   with free.  FRAMELESS is what find_frameless gave.  */
cell_set *find_constants (const struct placer *placer, const bool *frameless);

#endif
