/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Modes and arguments are read, printed and compared as the manual says.  */

#include "core/options.h"
#include "unit.h"

static struct text_buffer text;

/* The canonical spelling of the mode NAME, or the error that it gets.  */
static const char *
respelled (const char *name)
{
  struct hardening_mode mode;
  buffer_clear (&text);
  if (parse_mode (name, &mode, &text))
    print_mode (mode, &text);
  return buffer_text (&text);
}

static struct hardening_mode
mode_named (const char *name)
{
  struct hardening_mode mode = { 0 };
  parse_mode (name, &mode, &text);
  return mode;
}

static const char *
covering (const char *a, const char *b)
{
  struct hardening_mode mode = covering_mode (mode_named (a), mode_named (b));
  buffer_clear (&text);
  print_mode (mode, &text);
  return buffer_text (&text);
}

static const char *
error_for (const char *key, const char *value)
{
  struct seses_options options = default_options ();
  buffer_clear (&text);
  set_option (&options, key, value, &text);
  return buffer_text (&text);
}

static void
test_modes (void)
{
  CHECK_STR (respelled ("flow"), "flow");
  CHECK_STR (respelled ("omit-branch, first-lfence"),
             "first-lfence,omit-branch");
  CHECK_STR (respelled ("full,non-const,non-const"), "non-const");
  CHECK_CONTAINS (respelled ("flwo"), "did you mean 'flow'?");
  CHECK_CONTAINS (respelled ("LVI"), "did you mean 'lvi'?");
  CHECK_CONTAINS (respelled ("first"), "did you mean 'first-lfence'?");
  CHECK_CONTAINS (respelled ("full,"), "unknown mode '' (valid: full, flow,");
  CHECK_CONTAINS (respelled ("flow,non-const"), "'flow' cannot be combined");

  CHECK_INT (guaranteed_level (mode_named ("non-const")), LEVEL_FULL);
  CHECK_INT (guaranteed_level (mode_named ("non-const,omit-branch")),
             LEVEL_NONE);
  CHECK_STR (covering ("lvi", "flow"), "flow");
  CHECK_STR (covering ("none", "first-lfence"), "first-lfence");
  CHECK_STR (covering ("lvi", "first-lfence"), "full");
  CHECK_STR (covering ("omit-branch,non-const", "omit-branch,first-lfence"),
             "omit-branch");
}

/* A new row in the table of levels must leave it a partial order in which any
   two levels have one least cover.  */
static void
test_order_of_levels (enum level a, enum level b)
{
  enum level cover = covering_level (a, b);
  CHECK (level_covers (cover, a) && level_covers (cover, b));
  CHECK ((level_covers (a, b) && level_covers (b, a)) == (a == b));
  bool is_least = true, is_transitive = true;
  for (enum level c = 0; c < LEVEL_COUNT; c++)
    {
      is_least &= !level_covers (c, a) || !level_covers (c, b)
                  || level_covers (c, cover);
      is_transitive &= !level_covers (a, b) || !level_covers (b, c)
                       || level_covers (a, c);
    }
  CHECK (is_least && is_transitive);
}

static void
test_arguments (void)
{
  struct seses_options options = default_options ();
  CHECK (set_option (&options, "cfi", "off", &text) && !options.policy.cfi);
  CHECK (set_option (&options, "gaps", "error", &text));
  CHECK_INT (options.gaps, GAPS_ERROR);
  CHECK (set_option (&options, "rsb-depth", "16", &text));
  CHECK_INT (options.rsb_depth, 16);

  CHECK_CONTAINS (error_for ("mod", "flow"), "did you mean 'mode'?");
  CHECK_CONTAINS (error_for ("mask", "of"), "did you mean 'off'?");
  CHECK_CONTAINS (error_for ("report", ""),
                  "needs a value, as in 'report=FILE'");
  CHECK_CONTAINS (error_for ("help", "me"), "takes no value");
  CHECK_CONTAINS (error_for ("rsb-depth", "-1"), "from 1 to 1024");
  CHECK_CONTAINS (error_for ("rsb-depth", "0"), "from 1 to 1024");
  CHECK_CONTAINS (error_for ("rsb-depth", "8x"), "from 1 to 1024");
}

/* Whether code is freestanding under the plugin's SETTINGS and the compiler's
   options FIRST and SECOND.  An LTO object must keep the answer.  */
static bool
is_freestanding (const char *settings, const char *first, const char *second)
{
  struct seses_options options = default_options ();
  CHECK (apply_setting (&options, settings, &text));
  note_compiler_option (&options, first, second);
  note_compiler_option (&options, second, NULL);
  settle_options (&options);

  struct seses_options stored = default_options ();
  struct text_buffer word = { 0 };
  print_settings (&options.policy, options.gaps, &word);
  CHECK (set_options (&stored, word.bytes, &text));
  CHECK (stored.policy.is_freestanding == options.policy.is_freestanding);
  buffer_free (&word);
  return options.policy.is_freestanding;
}

static void
test_freestanding (void)
{
  CHECK (!is_freestanding ("mode=flow", "-O2", "-c"));
  CHECK (is_freestanding ("mode=flow", "-fhosted", "-ffreestanding"));
  CHECK (!is_freestanding ("mode=flow", "-fno-hosted", "-fhosted"));
  CHECK (is_freestanding ("freestanding=on", "-fhosted", "-c"));
  CHECK (!is_freestanding ("freestanding=off", "-ffreestanding", "-c"));
  CHECK (is_freestanding ("freestanding=off", "-D", "__XEN__"));
  CHECK (is_freestanding ("kernel=on", "-O2", "-c"));
}

int
main (void)
{
  test_modes ();
  for (enum level a = 0; a < LEVEL_COUNT; a++)
    for (enum level b = 0; b < LEVEL_COUNT; b++)
      test_order_of_levels (a, b);
  test_arguments ();
  test_freestanding ();
  buffer_free (&text);
  return unit_summary ();
}
