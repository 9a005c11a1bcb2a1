/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Where a file does not state what the checker must know, it takes the
   likeliest reading, and the function's verdict says so.  */

#ifndef CHECK_GUESS_H
#define CHECK_GUESS_H

#include "support.h"

typedef enum
{
  GUESS_ADDRESSES, /* Which numbers in the file are addresses of its code.  */
  GUESS_TABLE,     /* Where a table lies or ends, or what it will hold.  */
  GUESS_NO_RETURN, /* That a call does not come back.  */
  GUESS_TARGET,    /* That a pointer leads to an entry, or to a held label. */
  GUESS_KINDS
} Guess;

/* A bit for each.  */
typedef uint8_t Guesses;

/* Such as "addresses table", or null for none.  The caller frees it.  */
char *name_guesses (Guesses guesses);

#endif
