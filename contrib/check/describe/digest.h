/* SPDX-License-Identifier: GPL-3.0-or-later */
/* SHA-256 digests of files, and of the code of a function.  */

#ifndef CHECK_DIGEST_H
#define CHECK_DIGEST_H

#include "describe/symbols.h"
#include "graph/program.h"

#define DIGEST_DIGITS 64

typedef struct
{
  char hex[DIGEST_DIGITS + 1];
} Digest;

Digest digest_of (Contents contents);

struct sha256_ctx;
Digest finish_digest (struct sha256_ctx *context);

/* The digest does not change when FUNCTION, or something that it refers to,
   merely moves to another address.  */
Digest digest_of_code (const Program *program, Symbols *symbols,
                       const Function *function);

/* True if an instruction of FUNCTION refers to the symbol NAME.  */
bool refers_to (const Program *program, Symbols *symbols,
                const Function *function, const char *name);

#endif
