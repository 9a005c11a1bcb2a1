/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the text library is given: the state of the assembler, and a fragment
   of text with what holds around it.  */

#ifndef SESES_TEXT_LISTING_INPUT_H
#define SESES_TEXT_LISTING_INPUT_H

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
  /* Only strings in a code section.  This is for -S, where no assembler is
     about to run, and the strings may never become code.  */
  DEFER_STRINGS,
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
  cell_set scratch; /* The register that scratch= names, or none.  */

  /* What the asm statement says that it writes, and does not read.  */
  cell_set overwritten;

  /* The thunks that it names are GCC's own, which nothing patches out.  */
  bool has_own_thunks;

  /* One insn printed the text, and has been counted as one instruction.  */
  bool is_one_insn;

  /* How often the text runs in one call of the function, for the tally's
     cost.  */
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

#endif
