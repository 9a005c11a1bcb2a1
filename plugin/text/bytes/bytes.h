/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What can be told of bytes in a code section without a decoder.  */

#ifndef SESES_TEXT_BYTES_BYTES_H
#define SESES_TEXT_BYTES_BYTES_H

#include "text/listing/listing.h"

enum
{
  MAX_INSTRUCTION_BYTES = 15
};

/* The prefixes that STATEMENT emits, or 0 if it emits anything else.  */
unsigned encoded_prefixes (const struct listed_statement *statement);

/* The text of a well-known instruction that has the same effect as the bytes
   of STATEMENT, or null.  */
const char *encoded_instruction (const struct listed_statement *statement);

/* Take statements from FIRST on, until their bytes decode as whole nops.
   Return the index after the last one taken, or FIRST if they are not
   nops.  */
size_t end_of_nops (const struct listing *listing, size_t first);

/* Whether the bytes of STATEMENT could hold a relative jump.  */
bool may_encode_jump (const struct listed_statement *statement);

/* Whether the bytes of STATEMENT are surely data, and never run.  */
bool is_surely_data (const struct listed_statement *statement);

#endif
