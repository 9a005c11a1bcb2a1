/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the assembler remembers from one statement to the next.  */

#ifndef SESES_TEXT_LISTING_CONTEXT_H
#define SESES_TEXT_LISTING_CONTEXT_H

#include "text/listing/input.h"
#include "text/syntax/directive.h"
#include "text/syntax/macro.h"
#include "text/syntax/section.h"

struct asm_context
{
  struct dialect dialect;
  bool is_16_bit;
  bool is_64_bit_file;
  struct sections sections;
  struct macros macros;

  /* Text that was not read may have defined any name as a macro, so every asm
     from here on is left to seses-as.  */
  bool defers_all;

  /* How many definitions of macros deferred text has left open.  */
  unsigned open_definitions;

  /* What earlier asm statements did with each label that others can name: a
     set of the bits in harden/shared_labels.c.  Each name is to be released
     with free.  */
  struct name_table shared_labels;

  /* Names that stand for registers, each to be released with free.  */
  struct name_table register_aliases;

  /* Prefixes that an earlier asm statement ended with.  They apply to the next
     instruction.  */
  unsigned pending_prefixes;

  struct name_table directives;
  struct name_table mnemonics;
};

/* A copy of CONTEXT in .text, to read a text that defines no macro or alias.
   Its sections and labels are its own, and are released by end_trial.  */
struct asm_context begin_trial (const struct asm_context *context);
void end_trial (struct asm_context *trial);

enum directive statement_directive (const struct asm_context *context,
                                    const struct statement *statement);

/* Change CONTEXT as STATEMENT, which is a DIRECTIVE, changes the assembler. */
void obey_directive (struct asm_context *context,
                     const struct statement *statement,
                     enum directive directive);

void share_label (struct asm_context *context, struct slice name, size_t bits);

/* Whether OPERANDS has a name that stands for a register, as after `.set tmp,
   %rax'.  Only machine code shows what such an instruction does.  */
bool uses_register_alias (const struct asm_context *context,
                          struct slice operands);

#endif
