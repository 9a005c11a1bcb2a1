/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Lets the local functions of an assembly file leave registers to their
   callers.  */

#ifndef SESES_TEXT_HARDEN_NEEDS_H
#define SESES_TEXT_HARDEN_NEEDS_H

#include "core/place/place.h"
#include "text/listing/listing.h"

/* Put the needs into INSNS, which are the facts of PART as CODE has them.  */
void add_needs (const struct listing *listing, const struct part *part,
                const struct code *code, struct insn_facts *insns);

#endif
