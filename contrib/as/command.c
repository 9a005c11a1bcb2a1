/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Sorts the command line into the options of seses-as, those of the assembler,
   and the inputs.  */

#include "as/command.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "as/complain.h"
#include "as/files.h"
#include "as/options.h"

enum
{
  MAX_RESPONSE_FILES = 64
};

#define SHARED_KEYS                                                           \
  "mode cfi mask arguments gaps report scratch kernel freestanding"

void
print_usage (void)
{
  fputs ("Usage: seses-as [OPTION]... [AS-OPTION]... [FILE]... [-o OUTPUT]\n"
         "Harden x86 assembly against LVI and Spectre, and assemble it.\n"
         "\n"
         "  --mode=MODE       full (the default), flow, lvi or none\n"
         "  --cfi=on|off      harden returns and indirect branches (on)\n"
         "  --mask=on|off     in flow, use cmov where it is cheaper (on)\n"
         "  --arguments=any|safe\n"
         "                    safe: for callees that do not fence them (any)\n"
         "  --harden-sls      trap each added jump, in a kernel too\n"
         "  --gaps=warn|error|note|ignore\n"
         "                    on code that cannot be hardened (warn)\n"
         "  --kernel=auto|on|off\n"
         "                    the code is a kernel or hypervisor (auto)\n"
         "  --freestanding=auto|on|off\n"
         "                    the code is an enclave or firmware (auto)\n"
         "  --scratch=REG     a register that is free at each call, jump or\n"
         "                    division through memory\n"
         "  --report=FILE     append a CSV row of counts to FILE\n"
         "  --assembler=PATH  the real assembler (the next 'as' on PATH)\n"
         "  -S                write the hardened source, to OUTPUT or to\n"
         "                    standard output\n"
         "  --help            print this text\n"
         "  --version         print the version\n"
         "\n"
         "Every other option goes to the assembler.  With no FILE, or when\n"
         "FILE is -, read standard input.  See seses-as(1).\n",
         stdout);
}

/* Add ARGUMENT, or the words of the response file that it names.  */
static void
add_argument (struct words *arguments, const char *argument, int *files_left)
{
  struct text_buffer text = { 0 };
  if (argument[0] != '@' || !read_file (argument + 1, &text))
    add_word (arguments, argument);
  else if ((*files_left)-- == 0)
    fail ("more than %d response files, at '%s'", MAX_RESPONSE_FILES,
          argument);
  else
    {
      struct words words = { 0 };
      add_quoted_words (&words, buffer_text (&text), AS_IN_FILE);
      for (size_t i = 0; i < words.count; i++)
        add_argument (arguments, words.at[i], files_left);
      words_free (&words);
    }
  buffer_free (&text);
}

/* Apply SETTING, which is KEY or KEY=VALUE, if the plugin shares KEY.  */
static bool
take_setting (struct command *command, const char *setting)
{
  size_t length = strcspn (setting, "=");
  if (!slice_is_any ((struct slice){ setting, length }, SHARED_KEYS))
    return false;
  struct text_buffer error = { 0 };
  if (!apply_setting (&command->options, setting, &error))
    fail ("%s", buffer_text (&error));
  return true;
}

/* What follows PREFIX in TEXT, or null.  */
static const char *
after (const char *text, const char *prefix)
{
  return strncmp (text, prefix, strlen (prefix)) ? NULL
                                                 : text + strlen (prefix);
}

/* Unlike slice_is_any, this tells -W from -w.  */
static bool
is_one_of (const char *name, const char *names)
{
  while (*names)
    if (slices_equal (take_word (&names), slice_of (name)))
      return true;
  return false;
}

static void
adopt_plugin_arguments (struct command *command)
{
  const char *quoted = getenv ("COLLECT_GCC_OPTIONS");
  struct words *arguments = &command->compiler_arguments;
  add_quoted_words (arguments, quoted ? quoted : "", AS_IN_SHELL);
  for (size_t i = 0; i < arguments->count; i++)
    {
      const char *setting = after (arguments->at[i], "-fplugin-arg-seses-");
      const char *sls = after (arguments->at[i], "-mharden-sls=");
      if (setting)
        take_setting (command, setting);
      else if (sls)
        command->hardens_sls = strcmp (sls, "none") != 0;
      else if (is_one_of (arguments->at[i], "-Werror -Wno-error"))
        command->has_fatal_warnings = !strcmp (arguments->at[i], "-Werror");
      else
        note_compiler_option (&command->options, arguments->at[i],
                              arguments->at[i + 1]);
    }
}

static bool
take_own_option (struct command *command, const char *argument, bool stands_in)
{
  if (after (argument, "--assembler="))
    command->assembler = after (argument, "--assembler=");
  else if (!strcmp (argument, "--harden-sls"))
    command->hardens_sls = true;
  else if (!strcmp (argument, "-S"))
    command->writes_source = true;
  else if (!stands_in && !strcmp (argument, "--help"))
    command->options.help = true;
  else if (!stands_in && !strcmp (argument, "--version"))
    command->options.version = true;
  else
    return after (argument, "--") && take_setting (command, argument + 2);
  return true;
}

static struct words *
list_for (struct command *command, const char *name)
{
  if (is_one_of (name, "fatal-warnings warn no-warn W"))
    return &command->for_first_run;
  return is_one_of (name, "a al v verbose statistics")
             ? &command->for_last_run
             : &command->for_every_run;
}

/* As in the assembler, the last word on warnings counts.  */
static void
note_warnings (struct command *command, const char *name)
{
  if (is_one_of (name, "W no-warn"))
    command->has_no_warnings = true;
  else if (is_one_of (name, "warn fatal-warnings"))
    {
      command->has_no_warnings = false;
      command->has_fatal_warnings = !strcmp (name, "fatal-warnings");
    }
}

/* Add the option NAME to LIST in its one plain spelling.  */
static void
add_option (struct words *list, const char *name, const char *value)
{
  bool is_long = name[1];
  struct text_buffer word = { 0 };
  buffer_printf (&word, "%s%s", is_long ? "--" : "-", name);
  bool stands_apart = value && !is_long && !*value;
  if (value)
    buffer_printf (&word, "%s%s", is_long ? "=" : "", value);
  add_word (list, buffer_text (&word));
  if (stands_apart)
    add_word (list, "");
  buffer_free (&word);
}

static void
take_assembler_option (void *self, const char *name, const char *value)
{
  struct command *command = self;
  if (!name)
    add_word (&command->for_every_run, value);
  else if (!strcmp (name, "o"))
    command->output = value;
  else if (!strcmp (name, "MD"))
    command->dependencies = value;
  else
    {
      /* A listing is asked for by letters, as in -al=FILE.  */
      if (!is_one_of (name, "a al"))
        add_option (list_for (command, name), name, value);
      else
        add_word (list_for (command, name),
                  command->for_assembler.at[command->for_assembler.count - 1]);
      if (!strcmp (name, "I"))
        add_word (&command->include_folders, value);
      if (!strcmp (name, "mfence-as-lock-add"))
        command->replaces_fences = slice_is (slice_of (value), "yes");
      note_warnings (command, name);
      command->asks_assembler
          |= is_one_of (name, "help version target-help dump-config");
    }
}

/* Return how many of WORDS were taken.  */
static size_t
take_argument_words (struct command *command, char **words)
{
  const char *word = words[0];
  add_word (&command->for_assembler, word);
  if (word[0] != '-' || !word[strspn (word, "-")])
    {
      add_word (&command->inputs, word[0] == '-' ? STANDARD_INPUT : word);
      return 1;
    }
  size_t count
      = read_assembler_options (words, take_assembler_option, command);
  if (count > 1)
    add_word (&command->for_assembler, words[1]);
  return count;
}

/* GCC finds headers in the `include' of each folder that -B names, and
   .include gets the same.  Unlike -I, that option reaches an LTO link too.  */
static void
add_prefix_folders (struct command *command)
{
  const struct words *arguments = &command->compiler_arguments;
  for (size_t i = 0; i + 1 < arguments->count; i++)
    if (!strcmp (arguments->at[i], "-B"))
      {
        struct text_buffer folder = { 0 };
        buffer_printf (&folder, "%s/include", arguments->at[i + 1]);
        take_assembler_option (command, "I", buffer_text (&folder));
        buffer_free (&folder);
      }
}

void
read_command (struct command *command, int argc, char **argv)
{
  *command = (struct command){ .options = default_options () };
  bool stands_in = !strstr (basename (argv[0]), "seses-as");
  int files_left = MAX_RESPONSE_FILES;
  for (int i = 1; i < argc; i++)
    add_argument (&command->arguments, argv[i], &files_left);

  adopt_plugin_arguments (command);
  for (size_t i = 0; i < command->arguments.count;)
    if (take_own_option (command, command->arguments.at[i], stands_in))
      i++;
    else
      i += take_argument_words (command, &command->arguments.at[i]);
  if (!command->inputs.count)
    add_word (&command->inputs, STANDARD_INPUT);
  add_prefix_folders (command);
  settle_options (&command->options);
}

void
command_free (struct command *command)
{
  words_free (&command->inputs);
  words_free (&command->include_folders);
  words_free (&command->for_assembler);
  words_free (&command->for_every_run);
  words_free (&command->for_first_run);
  words_free (&command->for_last_run);
  words_free (&command->arguments);
  words_free (&command->compiler_arguments);
}
