/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Answers questions about statements from their machine code, which says more
   than text does: no alias, hidden prefix or .byte can disguise it.  */

#ifndef SESES_TEXT_BYTES_MACHINE_CODE_H
#define SESES_TEXT_BYTES_MACHINE_CODE_H

#include "text/listing/assembler.h"
#include "text/listing/edits.h"

struct machine_code
{
  const struct assembler_hooks *assembler;
  bool *has_bound; /* As in struct asm_file.  */

  /* One for each statement of the listing at hand, which may be a stretch of
     the text that was probed.  */
  const struct probe *probes;

  /* If this is not null, edits are added to it that put each instruction which
     is written as bytes into a statement of its own.  */
  struct edit *separations;
  bool has_separated;
};

/* Return a probe for each statement of LISTING, to be released with free, or
   null if that fails.  Only those for which IS_WANTED is set are filled in.
   LISTING has had its statements read, and no other step.  */
struct probe *probe_statements (const struct listing *listing,
                                const bool *is_wanted);

/* The bytes of the statements from FIRST up to END, all in one part.  */
struct slice probed_bytes (const struct machine_code *code, size_t first,
                           size_t end);

/* Correct ITEM, which was read from the text of an instruction.  */
void review_instruction (const struct listing *listing, struct item *item);

/* Make ITEM the instruction whose bytes start at its first statement, or
   return false.  */
bool decode_item (const struct listing *listing, struct item *item);

/* Whether all the bytes from STATEMENT on are just one instruction.  */
bool is_one_instruction (const struct listing *listing, size_t statement);

/* If ITEM ends in the middle of an instruction, the number of following bytes
   that belong to that instruction.  */
size_t bytes_taken_in (const struct listing *listing, const struct item *item);

/* Whether the bytes at STATEMENT would run as a routine.  */
bool looks_like_code (const struct listing *listing, size_t statement);

#endif
