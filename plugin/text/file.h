/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Hardens a whole file of assembly.  This is the entry that seses-as calls. */

#ifndef SESES_TEXT_FILE_H
#define SESES_TEXT_FILE_H

#include "core/output/gap.h"
#include "core/output/report.h"
#include "text/listing/assembler.h"

struct asm_file
{
  struct slice text;
  struct dialect dialect; /* The dialect at the start of the file.  */
  unsigned address_bytes;
  const struct seses_options *options;

  /* The plugin wrote it, so only the stretches that it deferred are left.  */
  bool is_from_plugin;

  /* Null if the text still has macros or conditions.  It is then hardened as
     an asm statement would be.  */
  const struct assembler_hooks *assembler;

  /* Some code asserts a limit on its size, as with `.org start + 32'.  If this
     is not null, such code may be hardened all the same, and *has_bound is
     then set.  The caller must check that the limit still holds.  */
  bool *has_bound;

  /* Called for each gap, with its LINE in the text, counted from 0.  */
  void (*on_gap) (void *listener, enum gap_kind kind, size_t line,
                  enum gap_action action);
  void *listener;
};

/* Append the hardened FILE to OUT, and count it in TALLY.  Return false if the
   machine code could not be matched to the text.  */
bool harden_file (const struct asm_file *file, struct text_buffer *out,
                  struct tally *tally);

/* Whether TEXT, which the plugin wrote, has assembly that it deferred.  */
bool has_deferred_asm (struct slice text);

/* Append TEXT to OUT without the warnings that are meant for an assembler
   other than seses-as.  */
void accept_deferred_asm (struct slice text, struct text_buffer *out);

/* Append the opening and the closing mark of a deferred stretch.  With these
   around it, a whole assembly file can be included in text from the
   plugin.  */
void begin_deferred_file (const struct seses_options *options,
                          struct text_buffer *out);
void end_deferred_asm (struct text_buffer *out);

#endif
