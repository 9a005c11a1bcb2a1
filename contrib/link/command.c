/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finds the linker, the plugin's arguments, and the few options of the linker
   that bear on running it twice.  */

#include "link/command.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "driver/command.h"
#include "driver/process.h"
#include "driver/response.h"
#include "driver/support.h"

enum
{
  MAX_NESTING = 100 /* Of response files.  The linker refuses a cycle.  */
};

static char *
find_collect2 (void)
{
  const char *folders = getenv ("COMPILER_PATH");
  char *rest = folders ? join (folders, "") : NULL;
  for (const char *folder; (folder = strsep (&rest, ":"));)
    {
      char *path = join (folder, "collect2");
      if (access (path, X_OK) == 0)
        return path;
    }
  fail ("cannot find collect2; this program is for GCC to run");
}

static struct seses_options
read_gcc_options (void)
{
  struct seses_options options = default_options ();
  struct words words = { 0 };
  struct text_buffer error = { 0 };
  const char *text = getenv ("COLLECT_GCC_OPTIONS");
  add_quoted_words (&words, text ? text : "", AS_IN_SHELL);
  for (size_t i = 0; i < words.count; i++)
    {
      const char *setting = after (words.at[i], PLUGIN_PREFIX);
      if (setting && !apply_setting (&options, setting, &error))
        fail ("%s", buffer_text (&error));
      note_compiler_option (&options, words.at[i], words.at[i + 1]);
    }
  settle_options (&options);
  return options;
}

/* The open file that WORD names, as `--version-script=/dev/fd/63' does, or
   else -1.  */
static int
descriptor_in (const char *word)
{
  const char *name = strstr (word, "/fd/");
  if (strstr (word, "/dev/stdin"))
    return STDIN_FILENO;
  return name && is_digit (name[4]) ? atoi (name + 4) : -1;
}

static void
turn_pipe_into_file (int pipe)
{
  struct stat status;
  if (fstat (pipe, &status) != 0 || !S_ISFIFO (status.st_mode)
      || (fcntl (pipe, F_GETFL) & O_ACCMODE) != O_RDONLY)
    return;
  int file = memory_file ();
  copy_file (pipe, file);
  dup2 (file, pipe);
  close (file);
}

static void
add_expanded (struct words *words, const char *word, unsigned depth)
{
  turn_pipe_into_file (descriptor_in (word));
  char *text = depth < MAX_NESTING ? read_response_file (word) : NULL;
  if (!text)
    add_word (words, word);
  struct text_buffer inner = { 0 };
  for (const char *rest = text;
       rest && take_response_word (&rest, &inner).length;)
    add_expanded (words, buffer_text (&inner), depth + 1);
  buffer_free (&inner);
  free (text);
}

/* The linkers' own long options that start like -oFILE.  */
static bool
is_long_option (const char *word)
{
  return slice_starts_any (slice_of (word),
                           "-oformat -omagic -orphan-handling "
                           "-opt- -optimize- -out-implib");
}

void
read_link_command (struct link_command *command, char **arguments)
{
  *command = (struct link_command){ .options = read_gcc_options (),
                                    .output = "a.out" };
  struct words words = { 0 };
  command->collect2 = find_collect2 ();
  for (; *arguments; arguments++)
    {
      command->has_response_file |= **arguments == '@';
      add_expanded (&words, *arguments, 0);
    }
  command->arguments = words;
  for (size_t i = 0; i < words.count; i++)
    {
      const char *word = words.at[i];
      if (is_among (word, "-o --output") && i + 1 < words.count)
        command->output = words.at[++i];
      else if (after (word, "--output="))
        command->output = after (word, "--output=");
      else if (after (word, "-o") && !is_long_option (word))
        command->output = after (word, "-o");
      else if (word[0] == '-' && strstr (word, "-dependency-file"))
        command->writes_dependencies = true;
    }
}

/* What came in a response file may be too long for a command line.  */
int
run_linker (const struct link_command *command, const struct words *arguments,
            int out, int error)
{
  struct words linker = { 0 };
  add_word (&linker, command->collect2);
  if (command->has_response_file)
    {
      struct text_buffer text = { 0 };
      for (size_t i = 0; i < arguments->count; i++)
        {
          buffer_puts (&text, "\"");
          for (const char *at = arguments->at[i]; *at; at++)
            buffer_printf (&text, strchr ("\"\\", *at) ? "\\%c" : "%c", *at);
          buffer_puts (&text, "\"\n");
        }
      add_word (&linker, write_response_file (buffer_slice (&text)));
    }
  else
    add_words (&linker, arguments);
  return run_program (linker.at, out, error);
}
