/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reads the driver's command line.  It knows the few options of GCC that bear
   on hardening, and leaves all others for GCC to judge.  */

#include "driver/command.h"

#include <stdlib.h>
#include <string.h>

#include "driver/response.h"
#include "driver/spelling.h"
#include "driver/stray.h"
#include "driver/support.h"
#include "support/memory.h"

#define OWN_PREFIX "--seses-"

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
  { "-nostdinc -mcmodel=kernel", ASKS_NO_SYSTEM, 0 },
  { "-nostdlib -nostartfiles -nodefaultlibs -nolibc", ASKS_NO_SYSTEM, 0 },
  { "-nostdlib -nostartfiles", ASKS_NO_START_FILES, 0 },
  { "-static", ASKS_STATIC, 0 },
  { "-static-pie", ASKS_STATIC_PIE, 0 },
  { "-shared", ASKS_SHARED, ASKS_PIE },
  { "-pie", ASKS_PIE, ASKS_SHARED },
  { "-no-pie", 0, ASKS_SHARED | ASKS_PIE },
  { "-m32 -m16", ASKS_I386, ASKS_X32 },
  { "-mx32", ASKS_X32, ASKS_I386 },
  { "-m64", 0, ASKS_I386 | ASKS_X32 },
  { "-fno-pic -fno-PIC -fno-pie -fno-PIE", ASKS_NO_PIC, 0 },
  { "-fpic -fPIC -fpie -fPIE", 0, ASKS_NO_PIC },
  { "-mindirect-branch=thunk -mindirect-branch=thunk-inline "
    "-mindirect-branch=thunk-extern",
    ASKS_RETPOLINES, 0 },
  { "-mindirect-branch=keep", 0, ASKS_RETPOLINES },
};

struct reader
{
  struct command *command;
  const char *waiting_option; /* The option whose value comes next.  */
  const char *language;       /* Of the last -x, or null to go by suffix.  */
  unsigned files_left;
  struct words for_preprocessor; /* By -Wp and -Xpreprocessor.  */
  struct words suspects;         /* Words that may hide a setting.  */
  struct words own_settings;     /* All that the driver took, as KEY=VALUE.  */
};

static void
take_setting (struct command *command, const char *setting)
{
  add_word (&command->settings, setting);

  /* The options point into the list's copy.  */
  const char *kept = command->settings.at[command->settings.count - 1];
  struct text_buffer error = { 0 };
  if (!apply_setting (&command->options, kept, &error))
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

/* What follows the name of OPTION in WORD, or null for any other word.  */
static const char *
after_own_option (const char *word, const char *option)
{
  const char *rest = after (word, option);
  return rest && (!*rest || *rest == '=') ? rest : NULL;
}

static void
take_own_option (struct command *command, const char *word)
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
  else
    take_setting (command, after (word, OWN_PREFIX));
}

/* Take WORD, which GCC would read as OPTION, and return true if it is ours. */
static bool
take_own_word (struct reader *reader, const char *word, const char *option)
{
  const char *own = after (word, OWN_PREFIX);
  const char *setting = own ? own : after (option, PLUGIN_PREFIX);
  const char *plugin = after (option, "-fplugin=");
  if (setting)
    add_word (&reader->own_settings, setting);
  if (own)
    take_own_option (reader->command, word);
  else if (setting)
    take_setting (reader->command, setting);

  /* GCC refuses a plugin that is named in two ways.  */
  return setting || (plugin && is_among (basename (plugin), "seses seses.so"));
}

static void
add_listed_words (struct words *words, const char *list)
{
  char *copy = join (list, "");
  for (char *rest = copy, *word; (word = strsep (&rest, ","));)
    add_word (words, word);
  free (copy);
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
  if (after (option, "-Wp,"))
    add_listed_words (&reader->for_preprocessor, after (option, "-Wp,"));
  else if (after (option, "-Wl,"))
    {
      add_listed_words (&command->for_linker, after (option, "-Wl,"));
      command->has_input = true;
    }
}

static void
note_value (struct reader *reader, const char *option, const char *value)
{
  struct command *command = reader->command;
  note_compiler_option (&command->options, option, value);
  command->has_input |= is_among (option, "-l -Xlinker");
  if (!strcmp (option, "-o"))
    command->output = join (value, "");
  else if (!strcmp (option, "-x"))
    reader->language = strcmp (value, "none") ? join (value, "") : NULL;
  else if (!strcmp (option, "-m"))
    note_option (reader, join (option, value));
  else if (!strcmp (option, "-Xpreprocessor"))
    add_word (&reader->for_preprocessor, value);
  else if (is_among (option, "-Xlinker -z"))
    add_word (&command->for_linker, value);
  else if (!strcmp (option, "--sysroot"))
    command->requests |= ASKS_SYSROOT;
  else if (!strcmp (option, "-specs")
           && !strcmp (basename (value), "seses.specs"))
    command->plugin
        = join (copy_text (value, basename (value) - value), "seses.so");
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

/* Return whether WORD goes to GCC.  */
static bool
read_plain_word (struct reader *reader, const char *word)
{
  const char *waiting = reader->waiting_option;
  reader->waiting_option = NULL;
  if (waiting)
    note_value (reader, waiting, word);
  else if (word[0] != '-' || !word[1])
    note_input (reader, word);
  else
    {
      struct gcc_option option = read_gcc_option (word);
      if (take_own_word (reader, word, option.name))
        return false;
      if (option.awaits_value)
        reader->waiting_option = join (option.name, "");
      else if (option.value)
        note_value (reader, option.name, option.value);
      else
        note_option (reader, option.name);
    }

  /* An output of that name is plain to see.  */
  if (may_hide_setting (word) && !(waiting && !strcmp (waiting, "-o")))
    add_word (&reader->suspects, word);
  return true;
}

/* Return what GCC gets in place of WORD: that itself, another word or null. A
   response file loses our options, and keeps all else as it was written.  */
static const char *
read_word (struct reader *reader, const char *word)
{
  char *text = read_response_file (word);
  if (!text)
    return read_plain_word (reader, word) ? word : NULL;
  if (reader->files_left-- == 0)
    fail ("more than %d response files, at '%s'", MAX_RESPONSE_FILES, word);

  struct text_buffer inner = { 0 }, changed = { 0 };
  const char *rest = text, *copied = text;
  for (struct slice place;
       (place = take_response_word (&rest, &inner)).length;)
    {
      const char *passed = read_word (reader, buffer_text (&inner));
      if (passed == buffer_text (&inner))
        continue;
      buffer_add_slice (&changed, slice_between (copied, place.start));
      buffer_puts (&changed, passed ? passed : "");
      copied = rest;
    }
  if (copied != text)
    {
      buffer_puts (&changed, copied);
      word = write_response_file (buffer_slice (&changed));
    }
  buffer_free (&inner);
  buffer_free (&changed);
  free (text);
  return word;
}

/* The preprocessor gets these words after all others.  GCC hides them from
   seses-as, so one that tells of a kernel is given once more, in the open.  */
static void
note_preprocessor_words (struct command *command, const struct words *words)
{
  for (size_t i = 0; i < words->count; i++)
    {
      unsigned signs = command->options.kernel_signs;
      note_compiler_option (&command->options, words->at[i], words->at[i + 1]);
      if (signs != command->options.kernel_signs)
        add_word (
            &command->for_gcc,
            join (words->at[i], words->at[i][2] ? "" : words->at[i + 1]));
    }
}

void
read_command (struct command *command, char **arguments)
{
  *command = (struct command){
    .options = default_options (),
    .requests = after (GCC_MACHINE, "x86_64") ? 0 : ASKS_I386,
  };
  struct reader reader = { command, .files_left = MAX_RESPONSE_FILES };
  for (; *arguments; arguments++)
    {
      const char *passed = read_word (&reader, *arguments);
      if (passed)
        add_word (&command->for_gcc, passed);
    }
  for (size_t i = 0; i < reader.suspects.count; i++)
    refuse_hidden_setting (reader.suspects.at[i], &reader.own_settings);

  /* GCC will refuse the command, unless a word of ours becomes the value.  */
  command->lacks_value = reader.waiting_option != NULL;
  if (!command->lacks_value)
    note_preprocessor_words (command, &reader.for_preprocessor);
  settle_options (&command->options);
}
