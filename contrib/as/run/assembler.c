/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Starts the real assembler with the right part of the user's options, for
   each of the runs that seses-as makes.  */

#include "as/run/assembler.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "as/complain.h"
#include "as/files.h"
#include "as/run/namesakes.h"
#include "common/spawn.h"

void
hand_over (const struct assembler *assembler,
           const struct text_buffer *standard_input)
{
  struct words words = { 0 };
  add_word (&words, assembler->path);
  add_words (&words, &assembler->command->for_assembler);
  if (standard_input)
    dup2 (fileno (file_holding (buffer_slice (standard_input))), STDIN_FILENO);
  execvp (assembler->path, words.at);
  fail ("cannot run %s: %s", assembler->path, strerror (errno));
}

enum noise
{
  SHOW_NOTHING,
  SHOW_ERRORS,
  SHOW_ALL
};

static int
open_for_output (const char *path)
{
  int file = open (path, O_WRONLY | O_CLOEXEC);
  if (file < 0)
    fail ("cannot open %s: %s", path, strerror (errno));
  return file;
}

/* What NOISE hides of the errors goes to the file LOG, unless that is null. */
static bool
run (const struct words *words, struct slice source, enum noise noise,
     const char *log)
{
  FILE *input = file_holding (source);
  int output
      = noise < SHOW_ALL ? open_for_output ("/dev/null") : STDOUT_FILENO;
  int error = noise < SHOW_ERRORS ? open_for_output (log ? log : "/dev/null")
                                  : STDERR_FILENO;
  int status = spawn_and_wait (words->at, fileno (input), output, error);
  if (status < 0)
    fprintf (stderr, "seses-as: error: cannot run %s: %s\n", words->at[0],
             strerror (errno));
  else if (WIFSIGNALED (status))
    fprintf (stderr, "seses-as: error: %s: %s\n", words->at[0],
             strsignal (WTERMSIG (status)));
  fclose (input);
  if (noise < SHOW_ALL)
    close (output);
  if (noise < SHOW_ERRORS)
    close (error);
  return status == 0;
}

static bool
assemble (const struct assembler *assembler, const struct words *more_options,
          struct slice source, const char *output, enum noise noise,
          const char *log)
{
  struct words words = { 0 };
  add_word (&words, assembler->path);
  add_words (&words, &assembler->command->for_every_run);
  add_words (&words, more_options);
  add_word (&words, "-o");
  add_word (&words, output);
  struct text_buffer numbered = { 0 };
  bool is_numbered = number_record_sections (source, &numbered);
  bool has_worked = run (
      &words, is_numbered ? buffer_slice (&numbered) : source, noise, log);
  if (has_worked && is_numbered)
    unnumber_record_sections (output);
  buffer_free (&numbered);
  words_free (&words);
  return has_worked;
}

static bool
assemble_to_memory (const struct assembler *assembler,
                    const struct words *more_options, struct slice source,
                    enum noise noise, struct text_buffer *object)
{
  char *path = new_temporary_file ();
  bool has_worked
      = assemble (assembler, more_options, source, path, noise, NULL)
        && read_file (path, object);
  unlink (path);
  free (path);
  return has_worked;
}

const char *
object_path (const struct command *command)
{
  return command->output ? command->output : "a.out";
}

static void
append_for_make (struct text_buffer *rule, const char *path)
{
  for (; *path; path++)
    {
      buffer_puts (rule, *path == '$' ? "$" : is_blank (*path) ? "\\" : "");
      buffer_append (rule, path, 1);
    }
}

/* The rule that --MD wrote is for a temporary file, made from standard input.
 */
static void
correct_dependencies (const struct command *command)
{
  struct text_buffer old = { 0 }, rule = { 0 };
  if (!read_file (command->dependencies, &old))
    fail ("cannot read %s: %s", command->dependencies, strerror (errno));
  append_for_make (&rule, object_path (command));
  buffer_puts (&rule, ":");
  for (size_t i = 0; i < command->inputs.count; i++)
    if (strcmp (command->inputs.at[i], STANDARD_INPUT))
      {
        buffer_puts (&rule, " ");
        append_for_make (&rule, command->inputs.at[i]);
      }
  const char *colon = strchr (buffer_text (&old), ':');
  buffer_puts (&rule, colon ? colon + 1 : "\n");
  write_file (command->dependencies, buffer_slice (&rule));
  buffer_free (&old);
  buffer_free (&rule);
}

void
assemble_original (const struct assembler *assembler, struct slice source,
                   struct text_buffer *object)
{
  const struct command *command = assembler->command;
  struct words options = { 0 };
  add_words (&options, &command->for_first_run);
  if (command->dependencies)
    {
      add_word (&options, "--MD");
      add_word (&options, command->dependencies);
    }
  if (!assemble_to_memory (assembler, &options, source, SHOW_ERRORS, object))
    fail_quietly ();
  if (command->dependencies)
    correct_dependencies (command);
  words_free (&options);
}

void
show_messages (const struct assembler *assembler, struct slice standard_input)
{
  struct words options = { 0 };
  struct text_buffer object = { 0 };
  add_words (&options, &assembler->command->for_first_run);
  add_words (&options, &assembler->command->inputs);
  if (!assemble_to_memory (assembler, &options, standard_input, SHOW_ERRORS,
                           &object))
    fail_quietly ();
  buffer_free (&object);
  words_free (&options);
}

/* The assembler only warns of such a count, and names the directive.  */
bool
keeps_bounds (const struct assembler *assembler, struct slice source)
{
  char *object = new_temporary_file (), *log = new_temporary_file ();
  struct text_buffer messages = { 0 };
  bool is_kept = assemble (assembler, &(struct words){ 0 }, source, object,
                           SHOW_NOTHING, log)
                 && read_file (log, &messages)
                 && !slice_contains (buffer_slice (&messages), ".space")
                 && !slice_contains (buffer_slice (&messages), ".fill");
  unlink (object);
  unlink (log);
  free (object);
  free (log);
  buffer_free (&messages);
  return is_kept;
}

bool
assemble_trial (const struct assembler *assembler, struct slice source,
                struct text_buffer *object)
{
  return assemble_to_memory (assembler, &(struct words){ 0 }, source,
                             SHOW_NOTHING, object);
}

void
assemble_hardened (const struct assembler *assembler, struct slice source,
                   const char *output)
{
  struct words options = { 0 };
  add_words (&options, &assembler->command->for_last_run);
  add_word (&options, "--no-warn"); /* The first run has given them.  */
  if (!assemble (assembler, &options, source, output, SHOW_ALL, NULL))
    fail ("the hardened source did not assemble; -S shows it");
  words_free (&options);
}
