/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The names that reports give the guesses.  */

#include "graph/guess.h"

char *
name_guesses (Guesses guesses)
{
  static const char *const names[GUESS_KINDS]
      = { "addresses", "table", "no-return", "target" };
  char *list = NULL;
  for (; guesses; guesses &= guesses - 1)
    append_text (&list, "%s%s", list ? " " : "",
                 names[__builtin_ctz (guesses)]);
  return list;
}
