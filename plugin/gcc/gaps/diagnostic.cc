/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Turns a gap into a note, a warning or an error with its cause and its cure.
   Each place is reported once, and no flag but gaps=ignore hides it.  */

#include "gcc/gaps/diagnostic.h"

#include "gcc/options.h"

/* Whether this is the first gap of its KIND at LOCATION.  Inlining and
   unrolling repeat a place.  A location with no column may be only a guess, so
   there the STATEMENT counts too.  */
static bool
is_first_at (gap_kind kind, location_t location, const char *statement)
{
  static auto *places = new hash_set<const char *, false, nofree_string_hash>;
  expanded_location at = expand_location (location);
  char *place = xasprintf ("%d:%d:%d:%s:%s", kind, at.line, at.column,
                           at.file ? at.file : "",
                           statement && !at.column ? statement : "");
  bool is_known = places->add (place);
  if (is_known)
    free (place);
  return !is_known;
}

static char *
tidy_statement (const char *statement)
{
  statement += strspn (statement, " \t");
  char *tidy = copy_text (statement, strcspn (statement, "\r\n"));
  for (char *tab = tidy; (tab = strchr (tab, '\t'));)
    *tab = ' ';
  return tidy;
}

static void
diagnose (gap_kind kind, location_t location, gap_action action)
{
  char *text
      = concat ("seses: gap: ", gap_cause (kind), "; ", gap_cure (kind), NULL);
  if (action == GAPS_ERROR)
    error_at (location, "%s", text);
  /* Builds give -w to code that nobody has read, so it must hide no gap.  */
  else if (action == GAPS_NOTE || inhibit_warnings)
    inform (location, "%s", text);
  else
    warning_at (location, 0, "%s", text);
  free (text);
}

void
report_gap (gap_kind kind, location_t location, const char *statement,
            gap_action action)
{
  if (action == GAPS_IGNORE || is_comparison_run ()
      || !is_first_at (kind, location, statement))
    return;

  /* A gap in a system header is in the user's binary all the same.  */
  bool warned_in_headers = warns_in_system_headers ();
  warns_in_system_headers () = true;
  auto_diagnostic_group group;
  diagnose (kind, location, action);
  if (statement)
    {
      char *tidy = tidy_statement (statement);
      inform (location, "the assembly is %qs", tidy);
      free (tidy);
    }
  warns_in_system_headers () = warned_in_headers;
}
