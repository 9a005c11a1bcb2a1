/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finds where %rbp is the frame pointer, which no branch makes unsafe.  */

#ifndef SESES_CORE_PLACE_COMMON_FRAME_POINTER_H
#define SESES_CORE_PLACE_COMMON_FRAME_POINTER_H

#include "core/place/common/placer.h"

/* For each instruction, whether some path reaches it on which %rbp was not
   last written by the prologue.  Release the result with free.  */
bool *find_frameless (const struct placer *placer);

#endif
