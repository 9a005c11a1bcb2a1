/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reads each -fplugin-arg-seses-KEY=VALUE through the parser that seses-as
   shares, and turns off the few kinds of code that GCC must not generate.  */

#include "gcc/options.h"

/* The arguments that were accepted, in their order.  */
static vec<plugin_argument> given;

static seses_options options;

/* Each word is in single quotes, and a quote in it is written '\''.  Before
   GCC 15, buildargv would take any other backslash for an escape too.  */
char **
words_from_driver (const char *variable)
{
  const char *quoted = getenv (variable);
  text_buffer plain = {};
  bool is_inside = false;
  for (const char *at = quoted; at && *at; at++)
    if (*at == '\\' && is_inside)
      buffer_puts (&plain, "'\\\\'");
    else if (*at == '\\' && at[1])
      buffer_append (&plain, at++, 2);
    else
      {
        is_inside ^= *at == '\'';
        buffer_append (&plain, at, 1);
      }
  char **words = buildargv (buffer_text (&plain));
  buffer_free (&plain);
  return words;
}

/* The driver's options have the macros even if the source comes preprocessed.
   Our own have those that came by -Wp or from a specs file.  */
static void
note_compiler_options ()
{
  char **words = words_from_driver ("COLLECT_GCC_OPTIONS");
  for (char **word = words; *word; word++)
    note_compiler_option (&options, word[0], word[1]);
  freeargv (words);
  for (unsigned i = 1; i < save_decoded_options_count; i++)
    {
      const cl_decoded_option &own = save_decoded_options[i];
      if (own.canonical_option_num_elements)
        note_compiler_option (&options, own.canonical_option[0], own.arg);
    }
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

  note_compiler_options ();
  settle_options (&options);
  return (int)given.length () == plugin->argc;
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

  /* Under -fcf-protection a switch would jump with the prefix notrack, which
     lets it be mispredicted to anywhere.  */
  flag_cet_switch = 1;

  /* -mcall-ms2sysv-xlogues returns through stubs in libgcc, which are not
     hardened.  It only saves space.  */
  target_flags &= ~MASK_CALL_MS2SYSV_XLOGUES;

  if (flag_split_stack > 0)
    error ("seses: %<-fsplit-stack%> cannot be hardened, since libgcc and the "
           "linker rely on the exact code of each prologue; remove it");
  return flag_split_stack <= 0;
}
