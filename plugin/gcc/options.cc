/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reads each -fplugin-arg-seses-KEY=VALUE through the parser that seses-as
   shares, and turns off the few kinds of code that GCC must not generate.  */

#include "gcc/options.h"

/* The arguments that were accepted, in their order.  */
static vec<plugin_argument> given;

static seses_options options;

/* The driver's options are those that seses-as will see too.  Unlike our own,
   they have the macros even if the source comes preprocessed.  */
static void
note_driver_options ()
{
  const char *quoted = getenv ("COLLECT_GCC_OPTIONS");
  char **words = quoted && *quoted ? buildargv (quoted) : NULL;
  for (char **word = words; word && *word; word++)
    note_compiler_option (&options, word[0], word[1]);
  freeargv (words);
}

bool
read_arguments (const plugin_name_args *plugin)
{
  options = default_options ();
  for (int i = 0; i < plugin->argc; i++)
    {
      const plugin_argument &argument = plugin->argv[i];
      text_buffer problem = {};
      if (set_option (&options, argument.key, argument.value, &problem))
        given.safe_push (argument);
      else
        error ("seses: %s", buffer_text (&problem));
      buffer_free (&problem);
    }

  note_driver_options ();
  text_buffer problem = {};
  bool is_settled = settle_options (&options, &problem);
  if (!is_settled)
    error ("seses: %s", buffer_text (&problem));
  buffer_free (&problem);
  return is_settled && (int)given.length () == plugin->argc;
}

const seses_options &
arguments ()
{
  return options;
}

seses_options
arguments_over (const seses_options &base)
{
  seses_options result = base;
  text_buffer no_problem = {};
  for (const plugin_argument &argument : given)
    set_option (&result, argument.key, argument.value, &no_problem);
  gcc_assert (!no_problem.length);
  return result;
}

bool
hardens (const policy &policy)
{
  return policy.cfi || policy.mode.base != LEVEL_NONE;
}

bool
is_comparison_run ()
{
  return flag_compare_debug;
}

bool
restrict_code_generation ()
{
  /* A call or jump through memory has no room for a fence.  */
  ix86_indirect_branch_register = 1;

  /* -mcall-ms2sysv-xlogues returns through stubs in libgcc, which are not
     hardened.  It only saves space.  */
  target_flags &= ~MASK_CALL_MS2SYSV_XLOGUES;

  if (flag_split_stack > 0)
    error ("seses: %<-fsplit-stack%> cannot be hardened, since libgcc and the "
           "linker rely on the exact code of each prologue; remove it");
  return flag_split_stack <= 0;
}
