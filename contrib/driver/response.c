/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Splits a response file as buildargv does in GCC's libiberty.  A file that
   the driver has to change goes on as a file, since it may be too long for a
   command line.  */

#include "driver/response.h"

#include <string.h>

#include "driver/process.h"
#include "driver/support.h"

char *
read_response_file (const char *word)
{
  size_t size;
  char *text = word[0] == '@' ? read_regular_file (word + 1, &size) : NULL;
  if (text && strlen (text) + 1 < size)
    fail ("the response file '%s' has a zero byte, where GCC would stop "
          "reading it; save it as UTF-8",
          word + 1);
  return text;
}

/* GCC 15 took up the rules of the shell.  */
struct slice
take_response_word (const char **text, struct text_buffer *word)
{
  return take_quoted_word (text, GCC_MAJOR < 15 ? AS_IN_FILE : AS_IN_SHELL,
                           word);
}

char *
write_response_file (struct slice text)
{
  int file = memory_file ();
  write_all (file, text.start, text.length);
  return join ("@", path_of_file (file));
}
