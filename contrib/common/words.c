/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Keeps lists of words, and splits text into them as a shell would.  */

#include "common/words.h"

#include <stdlib.h>
#include <string.h>

#include "support/memory.h"

void
add_word (struct words *words, const char *word)
{
  words->at = reserve (words->at, &words->capacity, words->count + 2,
                       sizeof *words->at);
  words->at[words->count++] = copy_text (word, strlen (word));
  words->at[words->count] = NULL;
}

void
add_words (struct words *words, const struct words *more)
{
  for (size_t i = 0; i < more->count; i++)
    add_word (words, more->at[i]);
}

static bool
parts_words (char c)
{
  return is_blank (c) || c == '\n';
}

/* Whether a backslash escapes NEXT inside QUOTE.  */
static bool
escapes (char next, char quote, enum quoting quoting)
{
  return quoting == AS_IN_FILE || !quote
         || (quote == '"' && next && strchr ("$`\"\\\n", next));
}

struct slice
take_quoted_word (const char **text, enum quoting quoting,
                  struct text_buffer *word)
{
  const char *at = *text;
  while (parts_words (*at))
    at++;
  const char *start = at;
  buffer_clear (word);
  for (char quote = '\0'; *at && (quote || !parts_words (*at)); at++)
    if (*at == '\\' && escapes (at[1], quote, quoting))
      {
        if (at[1] && (*++at != '\n' || quoting == AS_IN_FILE))
          buffer_append (word, at, 1);
      }
    else if (*at == quote)
      quote = '\0';
    else if (!quote && (*at == '\'' || *at == '"'))
      quote = *at;
    else
      buffer_append (word, at, 1);
  *text = at;
  return slice_between (start, at);
}

void
add_quoted_words (struct words *words, const char *text, enum quoting quoting)
{
  struct text_buffer word = { 0 };
  while (take_quoted_word (&text, quoting, &word).length)
    add_word (words, buffer_text (&word));
  buffer_free (&word);
}

void
words_free (struct words *words)
{
  for (size_t i = 0; i < words->count; i++)
    free (words->at[i]);
  free (words->at);
  *words = (struct words){ 0 };
}
