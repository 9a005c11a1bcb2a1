/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Spells out one instruction of machine code.  */

#ifndef SESES_AS_RUN_DECODE_H
#define SESES_AS_RUN_DECODE_H

#include "text/listing/assembler.h"

/* Decode the start of BYTES, which stand in text of DIALECT.  */
bool disassemble (const struct dialect *dialect, struct slice bytes,
                  struct disassembly *result);

#endif
