/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reads the driver's command line.  It knows the few options of GCC that bear
   on hardening, and leaves all others for GCC to judge.  */

#include "driver/command.h"

#include <stdlib.h>
#include <string.h>

#include "driver/support.h"
#include "support/memory.h"

#define OWN_PREFIX "--seses-"
#define PLUGIN_PREFIX "-fplugin-arg-seses-"

enum
{
  MAX_RESPONSE_FILES = 2000 /* As in GCC.  */
};

/* The last option of a kind wins, so some take back what others asked.  */
static const struct known_option
{
  const char *names;
  unsigned adds, removes;
} known_options[] = {
  { "--help", ASKS_HELP, 0 },
  { "-E", ASKS_PREPROCESSING | ASKS_NO_OBJECT | ASKS_NO_LINK, 0 },
  { "-S -M -MM -fsyntax-only", ASKS_NO_OBJECT | ASKS_NO_LINK, 0 },
  { "-c -r", ASKS_NO_LINK, 0 },
  { "-ffreestanding -fno-hosted -nostdinc -mcmodel=kernel", ASKS_FREESTANDING,
    0 },
  { "-fhosted -fno-freestanding", 0, ASKS_FREESTANDING },
  { "-nostdlib -nostartfiles -nodefaultlibs -nolibc", ASKS_NO_LIBRARIES, 0 },
  { "-nostdlib -nostartfiles", ASKS_NO_START_FILES, 0 },
  { "-static --static -static-pie --static-pie", ASKS_STATIC, 0 },
  { "-shared --shared", ASKS_SHARED, 0 },
  { "-m32 -m16", ASKS_I386, ASKS_X32 },
  { "-mx32", ASKS_X32, ASKS_I386 },
  { "-m64", 0, ASKS_I386 | ASKS_X32 },
  { "-fno-pic -fno-PIC -fno-pie -fno-PIE", ASKS_NO_PIC, 0 },
  { "-fpic -fPIC -fpie -fPIE", 0, ASKS_NO_PIC },
};

/* The word after one of these is its value, whatever it looks like.  */
static const char options_with_value[]
    = "-o -x -A -B -D -I -L -T -U -e -l -u -z -MF -MQ -MT -Xassembler "
      "-Xlinker -Xpreprocessor -aux-info -dumpbase -dumpbase-ext -dumpdir "
      "-idirafter -imacros -imultilib -include -iprefix -iquote -isysroot "
      "-isystem -iwithprefix -iwithprefixbefore -specs -wrapper --output "
      "--param --specs --sysroot";

struct reader
{
  struct command *command;
  const char *waiting_option; /* The option whose value comes next.  */
  const char *language;       /* Of the last -x, or null to go by suffix.  */
  unsigned files_left;
};

static bool
is_among (const char *word, const char *list)
{
  while (*list)
    if (slices_equal (take_word (&list), slice_of (word)))
      return true;
  return false;
}

static void
take_setting (struct command *command, const char *setting)
{
  char *argument = join (PLUGIN_PREFIX, setting);
  add_word (&command->for_gcc, argument);
  free (argument);

  /* The options point into the list's copy.  */
  const char *kept = command->for_gcc.at[command->for_gcc.count - 1];
  struct text_buffer error = { 0 };
  if (!apply_setting (&command->options, after (kept, PLUGIN_PREFIX), &error))
    fail ("%s", buffer_text (&error));
}

static void
take_runtime (struct command *command, const char *rest)
{
  if (!rest[0] || !rest[1])
    fail ("%sruntime needs a folder, as in '%sruntime=DIR'", OWN_PREFIX,
          OWN_PREFIX);
  command->runtime = join (rest + 1, "");
}

static bool
loads_seses (const char *word)
{
  const char *plugin = after (word, "-fplugin=");
  return plugin && is_among (basename (plugin), "seses seses.so");
}

/* What follows the name of OPTION in WORD, or null for any other word.  */
static const char *
after_own_option (const char *word, const char *option)
{
  const char *rest = after (word, option);
  return rest && (!*rest || *rest == '=') ? rest : NULL;
}

/* Take WORD and return true if it does not go to GCC as it stands.  */
static bool
take_own_word (struct command *command, const char *word)
{
  const char *rest;
  if ((rest = after_own_option (word, OWN_PREFIX "runtime")))
    take_runtime (command, rest);
  else if ((rest = after_own_option (word, STORE_BYPASS_OPTION)))
    {
      if (*rest)
        fail ("%s takes no value", STORE_BYPASS_OPTION);
      command->disables_store_bypass = true;
    }
  else if ((rest = after (word, OWN_PREFIX))
           || (rest = after (word, PLUGIN_PREFIX)))
    take_setting (command, rest);
  else
    /* GCC refuses a plugin that is named in two ways.  */
    return loads_seses (word);
  return true;
}

static void
note_value (struct reader *reader, const char *option, const char *value)
{
  struct command *command = reader->command;
  note_compiler_option (&command->options, option, value);
  if (is_among (option, "-o --output"))
    command->output = join (value, "");
  else if (!strcmp (option, "-x"))
    reader->language = strcmp (value, "none") ? join (value, "") : NULL;
  else if (is_among (option, "-l -Xlinker"))
    command->has_input = true;
}

static void
note_input (struct reader *reader, const char *path)
{
  struct command *command = reader->command;
  const char *suffix = strrchr (path, '.');
  command->has_input = true;
  command->names_start_file |= after (basename (path), "crtbegin") != NULL;
  if (reader->language ? after (reader->language, "assembler") != NULL
                       : suffix && is_among (suffix, ".s .S .sx"))
    command->assembly_file = join (path, "");
}

static void
note_option (struct reader *reader, const char *option)
{
  struct command *command = reader->command;
  for (size_t i = 0; i < sizeof known_options / sizeof *known_options; i++)
    if (is_among (option, known_options[i].names))
      command->requests = (command->requests | known_options[i].adds)
                          & ~known_options[i].removes;
  note_compiler_option (&command->options, option, NULL);
  if (after (option, "--sysroot"))
    command->requests |= ASKS_SYSROOT;
  const char *specs = after (option, "-specs=");
  if (specs && !strcmp (basename (specs), "seses.specs"))
    command->plugin
        = join (copy_text (specs, basename (specs) - specs), "seses.so");

  if (is_among (option, options_with_value))
    reader->waiting_option = join (option, "");
  else if (after (option, "-Wl,"))
    command->has_input = true;
  else
    note_value (reader, (char[]){ '-', option[1], '\0' }, option + 2);
}

static bool read_word (struct reader *reader, const char *word);

/* GCC gets the response file WORD itself, unless it needs a change: it may be
   too long for a command line.  */
static bool
read_response_file (struct reader *reader, const char *word, const char *text)
{
  if (reader->files_left-- == 0)
    fail ("more than %d response files, at '%s'", MAX_RESPONSE_FILES, word);
  struct words *for_gcc = &reader->command->for_gcc;
  size_t start = for_gcc->count;
  struct words words = { 0 };
  add_quoted_words (&words, text);
  bool is_changed = false;
  for (size_t i = 0; i < words.count; i++)
    is_changed |= read_word (reader, words.at[i]);
  words_free (&words);

  if (!is_changed)
    {
      while (for_gcc->count > start)
        free (for_gcc->at[--for_gcc->count]);
      add_word (for_gcc, word);
    }
  return is_changed;
}

/* Return whether GCC gets something other than WORD.  */
static bool
read_word (struct reader *reader, const char *word)
{
  char *text = word[0] == '@' ? read_regular_file (word + 1) : NULL;
  if (text)
    {
      bool is_changed = read_response_file (reader, word, text);
      free (text);
      return is_changed;
    }

  if (reader->waiting_option)
    {
      note_value (reader, reader->waiting_option, word);
      reader->waiting_option = NULL;
    }
  else if (take_own_word (reader->command, word))
    return true;
  else if (word[0] == '-' && word[1])
    note_option (reader, word);
  else
    note_input (reader, word);
  add_word (&reader->command->for_gcc, word);
  return false;
}

void
read_command (struct command *command, char **arguments)
{
  *command = (struct command){ .options = default_options () };
  struct reader reader = { command, .files_left = MAX_RESPONSE_FILES };
  for (; *arguments; arguments++)
    read_word (&reader, *arguments);

  struct text_buffer error = { 0 };
  if (!settle_options (&command->options, &error))
    fail ("%s", buffer_text (&error));
}
