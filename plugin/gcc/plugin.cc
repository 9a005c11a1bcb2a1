/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The plugin's entry point: checks the compiler and the arguments, and hooks
   everything in.  */

#include "gcc/attributes.h"
#include "gcc/gaps/assembly_file.h"
#include "gcc/harden/pass.h"
#include "gcc/inlining.h"
#include "gcc/link/inline_copies.h"
#include "gcc/kernel.h"
#include "gcc/weak_calls.h"
#include "gcc/lto.h"
#include "gcc/options.h"
#include "gcc/output/hooks.h"
#include "gcc/output/report.h"
#include "gcc/output/toplevel_asm.h"
#include "gcc/poison/reserve.h"
#include "gcc/rsb/attributes.h"
#include "gcc/rtl/pass.h"
#include "gcc/gaps/trampolines.h"
#include "gcc/tune/tune.h"
#include "gcc/version.h"

int plugin_is_GPL_compatible;

static void
register_attributes ()
{
  register_attributes_of_settings ();
  register_rsb_attributes ();
}

/* Have GCC call the plain function HANDLER on EVENT.  */
static void
on_event (const char *plugin_name, plugin_event event, void (*handler) ())
{
  register_callback (
      plugin_name, event,
      [] (void *, void *function) {
        reinterpret_cast<void (*) ()> (function) ();
      },
      reinterpret_cast<void *> (handler));
}

static void
finish_parsing (void *function, void *)
{
  if (function && TREE_CODE ((tree)function) == FUNCTION_DECL)
    make_inherited_mode_explicit ((tree)function);
}

/* Define the macros as -D would, which is right for -E, -g3 and precompiled
   headers alike.  */
static void
define_macros ()
{
  if (!lang_GNU_C () && !lang_GNU_CXX () && !lang_GNU_OBJC ())
    return;
  text_buffer mode = {};
  buffer_puts (&mode, "__SESES_MODE__=\"");
  print_mode (arguments ().policy.mode, &mode);
  buffer_puts (&mode, "\"");
  /* The front end keeps pointers to the strings, so MODE is not freed.  */
  for (const char *macro : { "__SESES__=1", buffer_text (&mode) })
    lang_hooks.handle_option (OPT_D, macro, 1, 0, UNKNOWN_LOCATION, NULL);
}

/* At a link, the objects may ask for more than the command line does.  */
static bool
may_harden ()
{
  return hardens (arguments ().policy)
         || strcmp (lang_hooks.name, "GNU GIMPLE") == 0;
}

static void
print_information (const char *plugin_name)
{
  static text_buffer help;
  print_help (&help);
  static plugin_info information = { seses_version, buffer_text (&help) };
  register_callback (plugin_name, PLUGIN_INFO, NULL, &information);

  if (arguments ().version)
    print_plugin_version ();
  if (arguments ().help)
    fputs (buffer_text (&help), stderr);
}

int
plugin_init (plugin_name_args *plugin, plugin_gcc_version *version)
{
  const char *name = plugin->base_name;
  if (!is_built_for (version) || !read_arguments (plugin)
      || !check_kernel_options ()
      || (may_harden () && !restrict_code_generation ()))
    return 1;

  print_information (name);
  define_macros ();
  guard_inlining (name);
  register_inline_needs_pass (name);
  restrict_tail_calls ();
  watch_trampolines ();
  hook_output ();
  hook_lto_output ([] { list_inline_needs (true); });

  register_tuning (name);
  register_reserve_pass (name);
  register_division_pass (name);
  register_tls_pass (name);
  register_jump_passes (name);
  register_hardening_pass (name);
  register_callback (name, PLUGIN_FINISH_PARSE_FUNCTION, finish_parsing, NULL);
  on_event (name, PLUGIN_ATTRIBUTES, register_attributes);
  on_event (name, PLUGIN_START_UNIT, start_filtering);
  on_event (name, PLUGIN_ALL_IPA_PASSES_END, mark_toplevel_asm);
  on_event (name, PLUGIN_ALL_PASSES_START, avoid_stubs_of_weak_calls);
  on_event (name, PLUGIN_FINISH_UNIT, write_report);
  on_event (name, PLUGIN_FINISH, report_assembly_file);
  return 0;
}
