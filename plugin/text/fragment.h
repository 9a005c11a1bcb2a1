/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Hardens a piece of assembly that RTL does not describe: an asm statement,
   an insn that prints several instructions, or a body that GCC prints as text.
   */

#ifndef SESES_TEXT_FRAGMENT_H
#define SESES_TEXT_FRAGMENT_H

#include "core/output/record.h"
#include "core/output/report.h"
#include "core/output/spelling.h"

/* What the assembler remembers from line to line: syntax, code size, the
   section stack and macros.  */
struct asm_context;

struct asm_context *asm_context_new (const struct dialect *dialect);
void asm_context_free (struct asm_context *context);

/* Leave every asm statement from here on to seses-as.  */
void asm_context_defer_all (struct asm_context *context);

/* The current section, in the form that record_begin takes.  */
const char *asm_context_section (const struct asm_context *context);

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

  /* It leaves the poison's registers alone.  That takes all that `is_simple'
     asks, but that fences may be needed inside; in a kernel it takes less.  */
  bool runs_straight;

  /* It is a kernel's, and does not change how later text is read.  */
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

enum author
{
  /* Other statements can name its labels, and GCC's code lies around it.  */
  BY_ASM_STATEMENT,

  /* Its .L labels are reached only from within, and %r11 is free at a call or
     tail call through the GOT.  */
  BY_COMPILER,

  BY_HAND_IN_FILE
};

/* What may be left to seses-as.  */
enum deferral
{
  DEFER_NOTHING,
  DEFER_STRINGS, /* No assembler is about to run, so they may never be code. */
  DEFER_ANYTHING
};

struct fragment
{
  const char *text; /* Whole lines.  */
  size_t length;
  struct policy policy;

  /* What may be unsafe on falling into the text, and what must be safe on
     falling out of it.  A label that outside code could reach is an entry.  */
  cell_set entry_unsafe;
  cell_set exit_safe;

  /* The instruction directly before the text is an lfence.  */
  bool follows_lfence;

  enum author author;
  cell_set scratch; /* The register of the option, or none.  */

  /* What the asm statement says that it writes, and does not read.  */
  cell_set overwritten;

  /* The thunks that it names are GCC's own, which nothing patches out.  */
  bool has_own_thunks;

  /* One insn printed the text, and has been counted as one instruction.  */
  bool is_one_insn;

  /* Runs per call of the function, for the tally's cost.  */
  float frequency;

  struct recorder *recorder;

  /* The open range of the function that holds the text, or null.  Code that
     lies outside it, or in another section, gets entries of its own.  */
  struct record_range *range;

  /* Called for each gap, with its LINE in the text, counted from 0.  */
  void (*on_gap) (void *listener, enum gap_kind kind, size_t line);
  void *listener;

  /* The rest is for the plugin, and may be null.  `deferral' is asked only
     when there is something to defer, since the answer takes a process.  */
  enum deferral (*deferral) (void);
  enum gap_action gaps;
  const char *file_name; /* For messages, where GCC prints no line marker.  */

  /* Whether compiled code of the unit calls NAME.  */
  bool (*is_called) (struct slice name);
};

/* Append the hardened FRAGMENT to OUT, and count it in TALLY.  */
void harden_fragment (struct asm_context *context,
                      const struct fragment *fragment, struct text_buffer *out,
                      struct tally *tally);

#endif
