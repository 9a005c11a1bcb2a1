/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the text library asks of a real assembler and a disassembler, where it
   has them.  seses-as does, and the plugin does not.  */

#ifndef SESES_TEXT_LISTING_ASSEMBLER_H
#define SESES_TEXT_LISTING_ASSEMBLER_H

#include "core/output/spelling.h"
#include "support/slice.h"

/* A probe is a label of this name and a number, which marks a statement so
   that its machine code can be found in the object.  */
#define PROBE_STEM "seses.probe."

struct probe
{
  struct slice bytes; /* From the label to the end of its section.  */
  bool is_executable;
};

struct disassembly
{
  char text[96]; /* In Intel syntax, with no register prefix.  */
  size_t size;

  /* The distance from the instruction's start to the target of its relative
     operand.  Without such an operand, its size.  */
  long long reach;

  bool has_address_size_prefix;
  bool has_segment_prefix;

  /* If it is cmps or scas, its bare mnemonic in the dialect of the source.  */
  const char *string_test;
};

struct assembler_hooks
{
  /* Assemble TEXT, and fill in PROBES[N] for each probe N that is below COUNT.
     The bytes last until the next call.  Return false if that fails.  */
  bool (*assemble) (void *self, struct slice text, struct probe *probes,
                    size_t count);

  /* Decode the start of BYTES, which stand in text of DIALECT.  */
  bool (*disassemble) (const struct dialect *dialect, struct slice bytes,
                       struct disassembly *result);
  void *self;
};

#endif
