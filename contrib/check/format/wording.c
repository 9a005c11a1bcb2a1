/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Puts outcomes into words.  */

#include "format/wording.h"

#include <stdlib.h>
#include <string.h>

const char *
plural (size_t count)
{
  return count == 1 ? "" : "s";
}

bool
has_only_errors (const Report *report)
{
  return report->evidence.errors.count && !report->totals.files;
}

bool
is_in_library (const Evidence *evidence, const CheckedFile *file)
{
  return file->archive != NO_FILE
         && evidence->files.items[file->archive].kind == FILE_LIBRARY;
}

/* A file that could not be read has the line of its error.  */
bool
has_answer (const Report *report, const CheckedFile *file)
{
  if (file->kind == FILE_WRAPPER)
    return file->outcome.exempt_files;
  return !(file->outcome.errors && !file->outcome.functions)
         && (report->verbose || !is_in_library (&report->evidence, file));
}

static void
add_level (char **text, const Outcome *outcome, bool lacks_libraries)
{
  const char *level = level_met (outcome), *joint = ", but for";
  append_text (text, "%s", level ? level : "no level");
  if (!level)
    return;
  if (outcome->passes_without_cfi)
    append_text (text, " with cfi=off");
  const size_t counts[] = { outcome->exempt, outcome->exempt_files };
  for (size_t i = 0; i < COUNT_OF (counts); i++)
    if (counts[i])
      {
        append_text (text, "%s %zu exempt %s%s", joint, counts[i],
                     i ? "file" : "function", plural (counts[i]));
        joint = " and";
      }
  if (lacks_libraries)
    append_text (text, "%s the libraries that were not checked", joint);
  if (outcome->conditional)
    append_text (text,
                 ", if all other callers of %zu exported function%s pass safe "
                 "arguments",
                 outcome->conditional, plural (outcome->conditional));
}

static void
add_obstacles (char **text, const Outcome *outcome)
{
  if (outcome->open)
    append_text (text, ": %zu of %zu function%s %s not pass", outcome->open,
                 outcome->functions, plural (outcome->functions),
                 outcome->open == 1 ? "does" : "do");
  for (KindSet rest = outcome->kinds; rest; rest &= rest - 1)
    append_text (text, "%s%s%s", rest == outcome->kinds ? " (" : ", ",
                 finding_name (__builtin_ctzll (rest)),
                 rest & (rest - 1) ? "" : ")");
  if (outcome->errors)
    append_text (text, "%s %zu file%s in it could not be read",
                 outcome->open ? ", and" : ":", outcome->errors,
                 plural (outcome->errors));
  else if (!outcome->open)
    append_text (text, outcome->passes ? ": it was held to none"
                                       : ": all of it is exempt");
}

static void
add_guessed (char **text, const Outcome *outcome)
{
  append_text (text, "%zu %s on a guess", outcome->guessed,
               outcome->guessed == 1 ? "pass rests" : "passes rest");
}

char *
word_answer (const Report *report, const CheckedFile *file)
{
  const Outcome *outcome = &file->outcome;
  char *text = NULL;
  if (!outcome->functions && !outcome->errors)
    return copy_string (outcome->exempt_files  ? "not checked, and exempt"
                        : outcome->debug_files ? "holds only debug files"
                                               : "holds no code to check");
  if (file->is_unhardened && !outcome->open)
    return copy_string ("not hardened, and exempt");
  if (file->is_unhardened)
    append_text (
        &text, "not hardened: no record of %zu function%s%s%s [%s]",
        outcome->open, plural (outcome->open), file->origin ? " from " : "",
        file->origin ? file->origin : "", finding_name (FINDING_NO_RECORD));
  else
    {
      append_text (&text, "meets ");
      add_level (&text, outcome, false);
      if (level_met (outcome))
        append_text (&text, "; Spectre v2 cover: %s",
                     branch_cover (&outcome->facts));
      else
        add_obstacles (&text, outcome);
    }
  if (outcome->guessed && level_met (outcome))
    {
      append_text (&text, "; ");
      add_guessed (&text, outcome);
    }
  if (report->evidence.baseline.name && outcome->open)
    append_text (&text, "; %zu new finding%s", outcome->new_findings,
                 plural (outcome->new_findings));
  return text;
}

char *
word_verdict (const FunctionView *function)
{
  char *text = copy_string (verdict_name (function->verdict));
  if (function->cfi)
    append_text (&text, " at level %s%s", function->level,
                 strcmp (function->cfi, "off") == 0 ? ", cfi=off" : "");
  if (function->mode && strcmp (function->mode, function->level) != 0)
    append_text (&text, " (mode %s)", function->mode);
  if (function->needs)
    append_text (&text, ", given safe %s", function->needs);
  if (function->guesses)
    append_text (&text, ", on a guess (%s)", function->guesses);
  if (function->waiver)
    append_text (&text, ": %s", function->waiver->reason);
  return text;
}

char *
word_whole (const Report *report)
{
  char *text
      = copy_string (report->totals.files == 1 ? "The file as a whole meets "
                                               : "The files as a whole meet ");
  add_level (&text, &report->evidence.outcome,
             count_unchecked_libraries (&report->evidence));
  append_text (&text, ".");
  return text;
}

char *
word_guesses (const Outcome *outcome)
{
  if (!outcome->guessed)
    return NULL;
  char *text = NULL, *names = name_guesses (outcome->guesses);
  add_guessed (&text, outcome);
  append_text (&text, " (%s).", names);
  if (outcome->guesses & 1u << GUESS_ADDRESSES)
    append_text (&text, "  Linking with --emit-relocs tells which numbers are "
                        "addresses.");
  free (names);
  return text;
}

char *
word_baseline (const Report *report)
{
  const Fingerprints *fingerprints = &report->fingerprints;
  size_t fresh = report->evidence.outcome.new_findings;
  if (!report->evidence.baseline.name)
    return NULL;
  return format_string (
      "Against the baseline: %zu new finding%s, %zu known, %zu gone.", fresh,
      plural (fresh), fingerprints->met,
      fingerprints->baseline_count - fingerprints->met);
}

char *
word_counts (const Report *report)
{
  const Totals *totals = &report->totals;
  size_t functions = count_functions (totals);
  size_t errors = report->evidence.errors.count;
  char *text = format_string (
      "%zu function%s in %zu file%s: %zu pass, %zu fail, %zu exempt, "
      "%zu cannot tell",
      functions, plural (functions), totals->files, plural (totals->files),
      totals->verdicts[VERDICT_PASS], totals->verdicts[VERDICT_FAIL],
      totals->verdicts[VERDICT_EXEMPT], totals->verdicts[VERDICT_CANNOT_TELL]);
  if (errors)
    append_text (&text, "; %zu file%s could not be read", errors,
                 plural (errors));
  append_text (&text, ".");
  return text;
}
