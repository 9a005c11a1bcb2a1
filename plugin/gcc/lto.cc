/* SPDX-License-Identifier: GPL-3.0-or-later */
/* GCC writes no plugin's arguments into an LTO object, so the settings travel
   as one word of text: in an attribute of each function, and in a comment at
   the head of each top-level asm.  The word has two formats:

       version 2:  v2:mode=flow:cfi=on:mask=on:gaps=warn
       version 1:  110flow

   Version 2 lists plugin arguments, so a new setting needs no new version.  A
   reader refuses a key, value or version that it does not know, since it could
   only guess at the protection that was asked for.  Version 1, of seses 1.0.0,
   is a digit each for `cfi', `mask' and `gaps', and then the mode.  */

#include "gcc/lto.h"

#include "gcc/attributes.h"
#include "gcc/options.h"

/* The space keeps users from writing this attribute.  */
static const char settings_attribute[] = "seses policy";

static const char version_2_prefix[] = "v2:";

/* After this come the settings, a space and the name of the source file.  */
static const char origin_comment[] = "# seses origin ";

/* Each object gets a top-level asm that fails in the assembler unless the
   plugin removes it.  seses 1.0.0 would misread version 2, and so it is right
   that it removes only its own guard, which ends differently.  */
#define LINK_GUARD_START                                                      \
  ".error \"seses: this code was compiled with the plugin, but is being "     \
  "linked without it"
static const char link_guard[] = LINK_GUARD_START
    " or with an older one; add the same -fplugin flag to the link command\"";

/* In the order of the digits of version 1.  */
static const gap_action gap_actions[] = { GAPS_WARN, GAPS_ERROR, GAPS_IGNORE };

static bool
has_prefix (const char *text, const char *prefix)
{
  return strncmp (text, prefix, strlen (prefix)) == 0;
}

/* Writing.  */

/* A variable needs settings only if it may lie in an executable section.  */
static void
store_in_symbols (const char *word)
{
  symtab_node *node;
  FOR_EACH_DEFINED_SYMBOL (node)
    if ((TREE_CODE (node->decl) == FUNCTION_DECL || node->get_section ())
        && !lookup_attribute (settings_attribute,
                              DECL_ATTRIBUTES (node->decl)))
      add_string_attribute (node->decl, settings_attribute, word);
}

static void
store_in_toplevel_asm (const char *word)
{
  for (asm_node *node = symtab->first_asm_symbol (); node;
       node = next_toplevel_asm (node))
    {
      text_buffer text = {};
      buffer_printf (&text, "%s%s %.*s\n\t%s", origin_comment, word,
                     (int)strcspn (main_input_filename, "\n"),
                     main_input_filename, toplevel_asm_text (node));
      set_toplevel_asm_text (node, buffer_text (&text));
      buffer_free (&text);
    }
}

static void (*prepare_unit) ();
static void (*target_lto_start) ();

static void
start_lto_object ()
{
  /* A partial link passes on what its inputs already have.  */
  if (!in_lto_p)
    {
      text_buffer word = {};
      buffer_puts (&word, version_2_prefix);
      print_settings (&arguments ().policy, arguments ().gaps, &word);
      prepare_unit ();
      store_in_symbols (buffer_text (&word));
      store_in_toplevel_asm (buffer_text (&word));
      buffer_free (&word);
      symtab->finalize_toplevel_asm (
          build_string (sizeof link_guard, link_guard));
    }
  target_lto_start ();
}

void
hook_lto_output (void (*prepare) ())
{
  prepare_unit = prepare;
  target_lto_start = targetm.asm_out.lto_start;
  targetm.asm_out.lto_start = start_lto_object;
}

void
copy_stored_settings (tree from, tree to)
{
  if (tree at = lookup_attribute (settings_attribute, DECL_ATTRIBUTES (from)))
    add_string_attribute (to, settings_attribute, string_of_attribute (at));
}

void
store_policy (tree decl, const policy &policy)
{
  text_buffer word = {};
  buffer_puts (&word, version_2_prefix);
  print_settings (&policy, unit_settings_of (decl).gaps, &word);
  add_string_attribute (decl, settings_attribute, buffer_text (&word));
  buffer_free (&word);
}

/* Reading.  */

static bool
parse_version_1 (const char *word, seses_options *options,
                 text_buffer *problem)
{
  if (strspn (word, "012") != 3)
    {
      buffer_puts (problem, "unknown format");
      return false;
    }
  options->policy.cfi = word[0] == '1';
  options->policy.mask = word[1] == '1';
  options->gaps = gap_actions[word[2] - '0'];
  return parse_mode (word + 3, &options->policy.mode, problem);
}

static seses_options
parse_settings (const char *word)
{
  seses_options options = default_options ();
  text_buffer problem = {};
  if (has_prefix (word, version_2_prefix)
          ? !set_options (&options, xstrdup (word + strlen (version_2_prefix)),
                          &problem)
          : !parse_version_1 (word, &options, &problem))
    fatal_error (UNKNOWN_LOCATION,
                 "seses: an LTO object needs a newer plugin for its settings "
                 "%qs: %s",
                 word, buffer_text (&problem));
  return options;
}

policy
covering_policy (const policy &a, const policy &b)
{
  return { covering_mode (a.mode, b.mode),
           a.cfi || b.cfi,
           a.mask && b.mask,
           a.has_safe_arguments || b.has_safe_arguments,
           a.is_kernel || b.is_kernel,
           a.is_freestanding || b.is_freestanding,
           a.allows_store_bypass && b.allows_store_bypass,
           MAX (a.kernel_name, b.kernel_name),
           a.is_in_poison_kernel || b.is_in_poison_kernel };
}

static gap_action
stricter_action (gap_action a, gap_action b)
{
  for (gap_action action : { GAPS_ERROR, GAPS_WARN, GAPS_NOTE })
    if (a == action || b == action)
      return action;
  return GAPS_IGNORE;
}

/* The settings for code that was compiled under WORD and is now being linked.
   The link's arguments can only make them stricter.  The inliner asks for
   every call, so each word is read only once.  */
static unit_settings
settings_at_link (const char *word)
{
  static auto *known = new hash_map<nofree_string_hash, unit_settings>;
  if (const unit_settings *settings = known->get (word))
    return *settings;

  seses_options stored = parse_settings (word);
  seses_options link = arguments_over (stored);
  unit_settings settings = { covering_policy (stored.policy, link.policy),
                             stricter_action (stored.gaps, link.gaps) };
  known->put (xstrdup (word), settings);
  return settings;
}

unit_settings
unit_settings_of (tree decl)
{
  tree at = decl
                ? lookup_attribute (settings_attribute, DECL_ATTRIBUTES (decl))
                : NULL_TREE;
  if (at)
    return settings_at_link (string_of_attribute (at));
  return { arguments ().policy, arguments ().gaps };
}

asm_origin
take_asm_origin (const char **text)
{
  const char *word = has_prefix (*text, origin_comment)
                         ? *text + strlen (origin_comment)
                         : "";
  const char *space = strchr (word, ' ');
  const char *end = space ? strstr (space, "\n\t") : NULL;
  if (!end)
    return { main_input_filename, unit_settings_of (NULL_TREE) };

  char *copy = copy_text (word, space - word);
  asm_origin origin
      = { copy_text (space + 1, end - space - 1), settings_at_link (copy) };
  free (copy);
  *text = end + strlen ("\n\t");
  return origin;
}

bool
is_link_guard (const char *text)
{
  return has_prefix (text, LINK_GUARD_START);
}
