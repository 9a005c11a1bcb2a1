/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Makes up a web server's log, as the input of compressors and matchers.  Like
   a real one it has a fixed frame, a few common words and many rare ones.  */

#include <stdio.h>

#include "driver.h"

enum
{
  WORDS = 4096,
  MAX_LETTERS = 10,
  MAX_LINE = 256
};

static char words[WORDS][MAX_LETTERS + 1];

static unsigned
below (unsigned limit)
{
  uint32_t number;
  fill_reproducibly (&number, sizeof number);
  return number % limit;
}

/* Small numbers are far likelier than large ones.  */
static unsigned
skewed_below (unsigned limit)
{
  return below (1 + below (1 + below (limit)));
}

static void
invent_words (void)
{
  static const char letters[] = "etaoinshrdlcumwfgypbvkjxqz";
  for (size_t i = 0; i < WORDS; i++)
    for (size_t at = 0, length = 3 + below (MAX_LETTERS - 2); at < length;
         at++)
      words[i][at] = letters[skewed_below (sizeof letters - 1)];
}

/* The draws are statements, since C leaves the order of arguments open.  */
static size_t
write_line (char *line, unsigned second)
{
  static const char *const methods[] = { "GET", "POST", "HEAD", "PUT" };
  static const unsigned statuses[] = { 200, 304, 404, 302, 500 };
  unsigned client = skewed_below (WORDS);
  int length
      = sprintf (line, "192.0.%u.%u %s [%02u:%02u:%02u] \"%s ", client / 256,
                 client % 256, words[client], second / 3600 % 24,
                 second / 60 % 60, second % 60, methods[skewed_below (4)]);
  for (unsigned depth = 1 + below (5); depth; depth--)
    length += sprintf (line + length, "/%s", words[skewed_below (WORDS)]);
  if (below (3) == 0)
    length += sprintf (line + length, "?id=%u", below (1000000));
  length += sprintf (line + length, "\" %u", statuses[skewed_below (5)]);
  return length + sprintf (line + length, " %u\n", skewed_below (100000));
}

const char *
sample_log (size_t length)
{
  char *text = allocate (length + MAX_LINE);
  if (!words[0][0])
    invent_words ();
  for (size_t at = 0, second = 0; at < length; second += below (3))
    at += write_line (text + at, second);
  text[length] = '\0';
  return text;
}
