/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Instructions that current kernels use, and that Zydis 4.0 does not know.  */

#ifndef CHECK_RECENT_H
#define CHECK_RECENT_H

#include "support.h"

#include <Zydis/Zydis.h>

/* If the SIZE BYTES start with such an instruction, returns its mnemonic.
   STAND_IN then has an older one of the same length, which reads and writes
   the same general registers.  Otherwise returns null.  */
const char *find_stand_in (const uint8_t *bytes, size_t size,
                           uint8_t stand_in[ZYDIS_MAX_INSTRUCTION_LENGTH]);

#endif
