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

/* Append the word that TEXT starts with to WORD, and return what follows.  */
static const char *
read_word (const char *text, enum quoting quoting, struct text_buffer *word)
{
  for (char quote = '\0'; *text && (quote || !parts_words (*text)); text++)
    if (*text == '\\' && text[1] && (quote != '\'' || quoting == AS_IN_FILE))
      buffer_append (word, ++text, 1);
    else if (*text == quote)
      quote = '\0';
    else if (!quote && (*text == '\'' || *text == '"'))
      quote = *text;
    else
      buffer_append (word, text, 1);
  return text;
}

void
add_quoted_words (struct words *words, const char *text, enum quoting quoting)
{
  struct text_buffer word = { 0 };
  while (*text)
    if (parts_words (*text))
      text++;
    else
      {
        text = read_word (text, quoting, &word);
        add_word (words, buffer_text (&word));
        buffer_clear (&word);
      }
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
