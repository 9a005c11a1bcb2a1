/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Only the driver knows which `as' it will run, and with what.  It leaves its
   options in the environment, quoted for the shell.  */

#include "gcc/gaps/assembler.h"

#include "gcc/options.h"

bool
driver_runs_assembler ()
{
  const char *options = getenv ("COLLECT_GCC_OPTIONS");
  for (const char *stop : { "'-E'", "'-S'", "'-M'", "'-MM'" })
    if (!options || strstr (options, stop))
      return false;
  return true;
}

/* GCC does not tell a plugin which assembler comes next, and a user's -B can
   override the choice of seses-gcc, so this asks.  No other assembler accepts
   --gaps.  */
bool
assembler_is_seses_as ()
{
  static const bool answer
      = getenv ("COLLECT_GCC")
        && system ("exec </dev/null >/dev/null 2>&1;"
                   "eval \"set -- $COLLECT_GCC_OPTIONS\";"
                   "\"$(\"$COLLECT_GCC\" \"$@\" -print-prog-name=as)\""
                   " --gaps=warn --version")
               == 0;
  return answer;
}

char *
other_source_of_assembler ()
{
  char **given = words_from_driver ("COLLECT_AS_OPTIONS");
  auto_vec<char *> command;
  command.safe_push (const_cast<char *> ("as"));
  for (char **word = given; *word; word++)
    command.safe_push (*word);
  int count = command.length ();
  command.safe_push (NULL);
  char **words = command.address ();
  expandargv (&count, &words);

  char *source = NULL;
  for (int i = 1; i < count && !source; i++)
    {
      const char *name = words[i] + strspn (words[i], "-");
      struct stat status;
      if (name != words[i])
        i += !strcmp (name, "MD"); /* The assembler writes that file.  */
      else if (stat (name, &status) == 0 && S_ISREG (status.st_mode))
        source = xstrdup (name);
    }
  if (words != command.address ())
    freeargv (words);
  freeargv (given);
  return source;
}

static deferral
possible_deferral ()
{
  return assembler_is_seses_as ()   ? DEFER_ANYTHING
         : driver_runs_assembler () ? DEFER_NOTHING
                                    : DEFER_STRINGS;
}

/* A label that is only compared is often declared as a function too, so a
   declaration alone says nothing.  */
static bool
is_called (slice name)
{
  symtab_node *symbol = symtab_node::get_for_asmname (
      get_identifier_with_length (name.start, name.length));
  cgraph_node *function = symbol ? dyn_cast<cgraph_node *> (symbol) : NULL;
  return function && function->callers;
}

void
allow_deferral (fragment *fragment, gap_action action)
{
  bool is_fatal
      = action == GAPS_WARN && warnings_are_errors && !inhibit_warnings;
  fragment->deferral = possible_deferral;
  fragment->gaps = is_fatal ? GAPS_ERROR : action;
  fragment->is_called = is_called;
}
