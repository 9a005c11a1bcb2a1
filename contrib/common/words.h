/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Lists of strings, as on a command line.  */

#ifndef SESES_COMMON_WORDS_H
#define SESES_COMMON_WORDS_H

#include "support/slice.h"

/* All zeros is an empty list.  Any other ends with a null pointer.  */
struct words
{
  char **at;
  size_t count;
  size_t capacity;
};

void add_word (struct words *words, const char *word);
void add_words (struct words *words, const struct words *more);

enum quoting
{
  AS_IN_SHELL, /* GCC quotes its options so.  */
  AS_IN_FILE   /* In a response file, a backslash works in '...' too.  */
};

/* Take the first word off *TEXT, and put it in WORD without its quotes.
   Return where it stood, which is empty at the end of the text.  */
struct slice take_quoted_word (const char **text, enum quoting quoting,
                               struct text_buffer *word);

void add_quoted_words (struct words *words, const char *text,
                       enum quoting quoting);

void words_free (struct words *words);

#endif
