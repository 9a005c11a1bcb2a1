/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A kernel's patching, for an ordinary process.  */

#ifndef BOOT_H
#define BOOT_H

#include <stdbool.h>

#define ALTERNATIVE(old, new)                                                 \
  "661: " old "\n662: .skip -((665f-664f) - (662b-661b) > 0)"                 \
  " * ((665f-664f) - (662b-661b)), 0x90\n663:\n"                              \
  ".pushsection swaps, \"a\"\n"                                               \
  ".long 661b - ., 664f - .; .short 1; .byte 663b-661b, 665f-664f\n"          \
  ".section swapped_in, \"ax\"\n664: " new "\n665: .popsection"

/* Put each replacement in its place, and turn each jump label on.  */
void boot (void);

/* Turn the first jump to the return thunk in FUNCTION into a return, and tell
   whether the return sequence is whole then.  */
bool drop_return_thunk (const void *function);

/* Make the stub jump to TARGET.  It must have its shape still.  */
void update_stub (const void *stub, const void *target);

#endif
