/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finds stubs whose size matters to code that is not in the text.  */

#ifndef SESES_TEXT_LAYOUT_FIXED_SIZE_H
#define SESES_TEXT_LAYOUT_FIXED_SIZE_H

#include "text/layout/freeze.h"

void freeze_fixed_size_stubs (struct freezer *freezer);

/* Freeze the routine from FIRST up to END, with no guard at its start.  */
void freeze_stub (struct freezer *freezer, size_t first, size_t end);

/* named_arrays.c: the same for arrays whose elements have names.  */
void freeze_named_arrays (struct freezer *freezer);

#endif
