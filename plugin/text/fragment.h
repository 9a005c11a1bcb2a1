/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Hardens a piece of assembly that RTL does not describe: an asm statement,
   an insn that prints several instructions, or a body that GCC prints as text.
   */

#ifndef SESES_TEXT_FRAGMENT_H
#define SESES_TEXT_FRAGMENT_H

#include "text/listing/input.h"

enum line_kind
{
  LINE_NO_CODE, /* Blank, a comment, or a directive that emits no code.  */
  LINE_LABEL,

  /* One instruction that no mode rewrites and that cannot go wrong on its own:
     neither fused, nor a return, nor indirect, nor a bare prefix.  */
  LINE_PLAIN,

  /* Anything else that may put code into an executable section.  */
  LINE_OTHER
};

/* Classify one LINE that GCC itself printed.  This runs on every line of the
   output, so it is quick.  */
enum line_kind classify_line (const struct asm_context *context,
                              const char *line, size_t length);

/* Track a LINE of GCC's that goes out without passing harden_fragment.  */
void asm_context_follow (struct asm_context *context, const char *line,
                         size_t length);

enum
{
  MAX_DESCRIBED_INSNS = 64
};

struct asm_description
{
  /* The text needs no change inside, so `insns' says all there is: it has no
     label, no transfer of control, nothing fused or unknown, and no guard has
     to go between two of its instructions.  */
  bool is_simple;

  /* It has no jump, and changes neither %r11 nor %r10.  Outside a kernel, this
     holds of text that would be simple except that it needs a fence inside.
     kernel_asm.h has the looser test for a kernel.  */
  bool runs_straight;

  /* It is a kernel's asm statement, and does not change how later text is
     read.  */
  bool keeps_context;

  /* Nothing may come between the text and the next instruction.  */
  bool ends_with_prefix;

  size_t count;
  struct insn_facts insns[MAX_DESCRIBED_INSNS];
};

/* Describe the TEXT of an asm statement, its operands filled in, which is to
   be hardened by POLICY.  */
void describe_asm (const struct asm_context *context, const char *text,
                   const struct policy *policy,
                   struct asm_description *description);

/* Append the hardened FRAGMENT to OUT, and count it in TALLY.  */
void harden_fragment (struct asm_context *context,
                      const struct fragment *fragment, struct text_buffer *out,
                      struct tally *tally);

#endif
