/* SPDX-License-Identifier: 0BSD */
/* What the probes of Linux and Xen share.  Include the kernel's headers for
   printk and ALTERNATIVE first, and call all this with interrupts off.  */

#ifndef SESES_BOOT_PROBE_H
#define SESES_BOOT_PROBE_H

#include <seses-rsb-asm.h>

#include "report.h"

#define INLINE inline __attribute__ ((__always_inline__))

enum
{
  FILL_DEPTH = 32,
  MACRO_GAP_BYTES = 128, /* What the macros leave for a red zone.  */
  INT3_OPCODE = 0xcc
};

static inline bool
is_in_ring_0 (void)
{
  unsigned short selector;
  asm("mov %%cs, %0" : "=r"(selector));
  return (selector & 3) == 0;
}

static INLINE unsigned long
stack_pointer (void)
{
  unsigned long pointer;
  asm volatile("mov %%rsp, %0" : "=r"(pointer));
  return pointer;
}

/* The words below the stack pointer that a fill's calls write, from the top
   down.  It saves a register in the last, so that one does not count.  */
#define FOR_EACH_SLOT(slot, top)                                              \
  for (slot = (unsigned long *)(top)-1;                                       \
       slot > (unsigned long *)(top)-FILL_DEPTH; slot--)

/* These two are inline since a call would write to the same words.  */
static INLINE void
clear_slots (unsigned long top)
{
  volatile unsigned long *slot;
  FOR_EACH_SLOT (slot, top)
  *slot = 0;
}

/* Whether each slot has the address of an int3, a different one each time.  */
static INLINE bool
has_fill_below (unsigned long top)
{
  volatile unsigned long *slot;
  unsigned long last = 0;
  FOR_EACH_SLOT (slot, top)
  {
    if (*slot <= last || *(const unsigned char *)*slot != INT3_OPCODE)
      return false;
    last = *slot;
  }
  return true;
}

/* Define NAME, which tells whether the alternative TEXT makes a fill.  */
#define DEFINE_FILL_TEST(name, text)                                          \
  static noinline bool name (void)                                            \
  {                                                                           \
    unsigned long top = stack_pointer () - MACRO_GAP_BYTES;                   \
    clear_slots (top);                                                        \
    asm volatile(text "\n1:" ::: "cc", "memory");                             \
    return has_fill_below (top);                                              \
  }

/* objtool wants the original to jump over the room for the replacement.  */
DEFINE_FILL_TEST (fills_once_patched,
                  ALTERNATIVE ("jmp 1f", SESES_RSB_FILL_ASM,
                               X86_FEATURE_ALWAYS))
DEFINE_FILL_TEST (fills_without_feature,
                  ALTERNATIVE ("jmp 1f", SESES_RSB_FILL_ASM, ABSENT_FEATURE))

static inline void
probe_fill (void)
{
  report ("RSB fill in ring 0", is_in_ring_0 () && fills_once_patched ()
                                    && !fills_without_feature ());
}

#endif
