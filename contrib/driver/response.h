/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Response files, as in `gcc @FILE'.  */

#ifndef SESES_DRIVER_RESPONSE_H
#define SESES_DRIVER_RESPONSE_H

#include "support/slice.h"

/* The text of the response file that WORD names, as a new string, or null if
   it names none.  */
char *read_response_file (const char *word);

/* take_quoted_word, with the quoting that our GCC reads in a response file. */
struct slice take_response_word (const char **text, struct text_buffer *word);

/* A word that makes GCC read TEXT as a response file.  */
char *write_response_file (struct slice text);

#endif
