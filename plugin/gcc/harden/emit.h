/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Puts the fences and masks that placement chose into the insn stream.  */

#ifndef SESES_GCC_HARDEN_EMIT_H
#define SESES_GCC_HARDEN_EMIT_H

#include "gcc/rtl/listing.h"

void emit_placements (const listing &listing, const placement *placements);

#endif
