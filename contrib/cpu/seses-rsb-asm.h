/* SPDX-License-Identifier: 0BSD */
/* The macros of seses-rsb.inc, set up for the target.  A .S file gets
   seses_rsb_fill and seses_rsb_guard.  C and C++ get them as strings:

     asm volatile (SESES_RSB_FILL_ASM ::: "cc", "memory");

   This header needs no other, so a kernel can include it.  */

#ifndef SESES_RSB_ASM_H
#define SESES_RSB_ASM_H

#ifdef __x86_64__
#define SESES_RSB_BITS_ 64
#else
#define SESES_RSB_BITS_ 32
#endif

/* Linux runs objtool on 64-bit code alone.  */
#if defined __KERNEL__ && defined __x86_64__
#define SESES_RSB_OBJTOOL_ 1
#else
#define SESES_RSB_OBJTOOL_ 0
#endif

/* clang-format off */
#define SESES_RSB_SETUP_ \
  .set .Lrsb_bits, SESES_RSB_BITS_; \
  .set .Lrsb_objtool, SESES_RSB_OBJTOOL_; \
  .include "seses-rsb.inc"
/* clang-format on */

#ifdef __ASSEMBLER__
SESES_RSB_SETUP_
#else

#define SESES_RSB_QUOTE_(...) #__VA_ARGS__
#define SESES_RSB_TEXT_(...) SESES_RSB_QUOTE_ (__VA_ARGS__)

/* Each statement includes the macros itself, since LTO may part it from any
   top-level asm.  Arguments can follow, as in " depth=64".  */
#define SESES_RSB_FILL_ASM                                                    \
  SESES_RSB_TEXT_ (SESES_RSB_SETUP_) "\n\tseses_rsb_fill"
#define SESES_RSB_GUARD_ASM                                                   \
  SESES_RSB_TEXT_ (SESES_RSB_SETUP_) "\n\tseses_rsb_guard"

#endif
#endif
