/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The report as SARIF 2.1.0, for code scanning and for editors.  A kind of
   finding is a rule, a finding is a result, the way from its cause is a code
   flow, and a waiver is a suppression.  Unless it is verbose, the report keeps
   to what GitHub's code scanning takes.  That ignores suppressions, so waived
   findings are then left out.  */

#include "format/formats.h"
#include "format/help.h"
#include "format/json.h"
#include "format/sarif-location.h"
#include "format/wording.h"
#include "report/spool.h"

#include <stdlib.h>
#include <string.h>

#define SCHEMA                                                                \
  "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"       \
  "sarif-schema-2.1.0.json"

/* GitHub shows 5,000 results of a run, and takes 10 MB after gzip.  */
#define MOST_RESULTS 5000
#define MOST_RESULT_BYTES 8000000
#define MOST_LIST_ITEMS 1000

/* When not all fit, new findings come before known ones, and the first of each
   function before the others.  */
#define RANKS 4

typedef struct
{
  unsigned rank;
  char *text;
} Result;

typedef struct
{
  VECTOR (Result) results; /* No more of a rank than could fit.  */
  size_t counts[RANKS];
  size_t left_out;
  bool is_first; /* The next finding, in its function.  */

  /* While a result is written.  */
  Spool spool;
  FILE *out;
} State;

/* Writes {"text": TEXT} as KEY.  SARIF takes braces for placeholders, and
   square brackets for links.  */
static void
print_message (Report *report, const char *key, const char *text)
{
  char *escaped = allocate_zeroed (2 * strlen (text) + 1, 1), *next = escaped;
  for (; *text; *next++ = *text++)
    if (strchr ("{}[]", *text))
      *next++ = strchr ("{}", *text) ? *text : '\\';
  json_open (report, key, '{');
  json_string (report, "text", escaped);
  json_close (report, "}");
  free (escaped);
}

static void
print_step (Report *report, const FunctionView *function, const Place *place,
            const char *what)
{
  char *text = format_string ("%s%s%s", what, place->instruction ? ": " : "",
                              place->instruction ? place->instruction : "");
  json_break (report);
  json_open (report, NULL, '{');
  sarif_open_location (report, "location", function->file, place);
  print_message (report, "message", text);
  json_close (report, "}}");
  free (text);
}

static void
print_path (Report *report, const FunctionView *function,
            const FindingView *finding)
{
  char *cause = format_string (
      "%s the %s", finding->operand ? "unsafe since" : "no barrier since",
      cause_name (finding->cause));
  json_open (report, "codeFlows", '[');
  json_open (report, NULL, '{');
  json_open (report, "threadFlows", '[');
  json_open (report, NULL, '{');
  json_open (report, "locations", '[');
  print_step (report, function, &finding->cause_place, cause);
  for (size_t i = 0; i < finding->path_length; i++)
    print_step (report, function, &finding->path[i],
                i == 0 && finding->is_path_cut
                    ? "after steps that are left out, handed on by"
                    : "handed on by");
  print_step (report, function, &finding->place,
              finding_message (finding->kind));
  json_close (report, "]}]}]");
  free (cause);
}

/* SARIF wants the list on every result or on none.  */
static void
print_suppressions (Report *report, const Waiver *waiver)
{
  json_open (report, "suppressions", '[');
  if (waiver)
    {
      json_open (report, NULL, '{');
      json_string (report, "kind", "external");
      json_string (report, "justification", waiver->reason);
      json_open (report, "location", '{');
      json_open (report, "physicalLocation", '{');
      sarif_line (report, waiver->file, NULL, waiver->line);
      json_close (report, "}}}");
    }
  json_close (report, "]");
}

static void
print_properties (Report *report, const FunctionView *function,
                  const FindingView *finding)
{
  json_open (report, "properties", '{');
  json_string (report, "verdict", verdict_name (function->verdict));
  json_string (report, "level", function->level);
  json_string (report, "cfi", function->cfi);
  json_string (report, "instruction", finding->place.instruction);
  json_string (report, "operand", finding->operand);
  json_string (report, "gap", finding->gap);
  json_patch_facts (report, finding);
  json_string (report, "origin", function->origin);
  json_string (report, "code", function->code);
  json_close (report, "}");
}

/* False if the result cannot fit.  Else write the rest of it, and call
   end_result.  "Cannot tell" is an error too, since it is no pass.  */
static bool
begin_result (Report *report, const FindingView *finding)
{
  State *state = report->state;
  unsigned rank = 2 * finding->is_known + !state->is_first;
  state->is_first = false;
  if (!report->verbose && ++state->counts[rank] > MOST_RESULTS)
    {
      state->left_out++;
      return false;
    }
  PUSH (state->results, (Result){ rank, NULL });
  spool_open (&state->spool);
  state->out = report->out;
  report->out = state->spool.stream;
  report->needs_comma = false;
  json_open (report, NULL, '{');
  json_string (report, "ruleId", finding_name (finding->kind));
  json_number (report, "ruleIndex", finding->kind);
  json_string (report, "level", "error");
  return true;
}

static void
end_result (Report *report, const FindingView *finding)
{
  State *state = report->state;
  print_suppressions (report, finding->waiver);
  if (report->evidence.baseline.name)
    json_string (report, "baselineState",
                 finding->is_known ? "unchanged" : "new");
  /* GitHub reads no other key.  */
  json_open (report, "partialFingerprints", '{');
  json_string (report, "primaryLocationLineHash", finding->fingerprint);
  json_close (report, "}}");
  char *text = spool_take (&state->spool);
  state->results.items[state->results.count - 1].text = copy_string (text);
  free (text);
  report->out = state->out;
}

static size_t
begin_function (Report *report, const FunctionView *function)
{
  ((State *)report->state)->is_first = true;
  return function->finding_count;
}

static void
end_file (Report *report, const CheckedFile *file, const FindingView *finding)
{
  ((State *)report->state)->is_first = true;
  if (!finding || !begin_result (report, finding))
    return;
  char *text = format_string (
      "%s is not hardened: it has no record of %zu function%s.", file->name,
      file->outcome.open, plural (file->outcome.open));
  print_message (report, "message", text);
  json_open (report, "locations", '[');
  json_open (report, NULL, '{');
  json_open (report, "physicalLocation", '{');
  sarif_file (report, "artifactLocation", file);
  json_close (report, "}}]");
  end_result (report, finding);
  free (text);
}

static void
print_finding (Report *report, const FunctionView *function,
               const FindingView *finding)
{
  if (!begin_result (report, finding))
    return;
  const char *origin
      = finding->kind == FINDING_NO_RECORD ? function->origin : NULL;
  char *text = format_string (
      "In %s: %s%s%s%s%s.", function->name, finding_message (finding->kind),
      broken_rule (finding) ? ": " : "",
      broken_rule (finding) ? finding_message (finding->rule) : "",
      origin ? "; it comes from " : "", origin ? origin : "");
  print_message (report, "message", text);
  if (finding->place.source)
    sarif_file (report, "analysisTarget", function->file);

  json_open (report, "locations", '[');
  sarif_open_location (report, NULL, function->file, &finding->place);
  json_open (report, "logicalLocations", '[');
  json_open (report, NULL, '{');
  json_string (report, "fullyQualifiedName", function->name);
  json_string (report, "kind", "function");
  json_close (report, "}]}]");

  if (finding->cause != CAUSE_NONE)
    print_path (report, function, finding);
  print_properties (report, function, finding);
  end_result (report, finding);
  free (text);
}

static void
print_rule (Report *report, FindingKind kind)
{
  Help help = finding_help (kind);
  char *text = format_string ("%s  %s", help.meaning, help.cure);
  json_break (report);
  json_open (report, NULL, '{');
  json_string (report, "id", finding_name (kind));
  print_message (report, "shortDescription", finding_message (kind));
  print_message (report, "fullDescription", help.meaning);
  print_message (report, "help", text);
  json_open (report, "defaultConfiguration", '{');
  json_string (report, "level", "error");
  json_close (report, "}}");
  free (text);
}

static void
begin (Report *report)
{
  json_open (report, NULL, '{');
  json_string (report, "version", "2.1.0");
  json_string (report, "$schema", SCHEMA);
  json_open (report, "runs", '[');
  json_open (report, NULL, '{');
  json_open (report, "tool", '{');
  json_open (report, "driver", '{');
  json_string (report, "name", "seses-check");
  json_string (report, "version", PACKAGE_VERSION);
  json_open (report, "rules", '[');
  for (FindingKind kind = 0; kind < count_finding_kinds (); kind++)
    print_rule (report, kind);
  json_close (report, "]}}");
  report->state = allocate_zeroed (1, sizeof (State));
}

/* Drops the results that do not fit, by their ranks.  */
static void
cut_results (State *state)
{
  size_t count = 0, bytes = 0;
  for (unsigned rank = 0; rank < RANKS; rank++)
    FOR_EACH (result, state->results)
      if (result->rank == rank
          && (++count > MOST_RESULTS
              || (bytes += strlen (result->text)) > MOST_RESULT_BYTES))
        {
          free (result->text);
          result->text = NULL;
          state->left_out++;
        }
}

static void
print_results (Report *report)
{
  State *state = report->state;
  if (!report->verbose)
    cut_results (state);
  report->needs_comma = true;
  json_break (report);
  json_open (report, "results", '[');
  FOR_EACH (result, state->results)
    if (result->text)
      {
        json_break (report);
        json_close (report, result->text);
        free (result->text);
      }
  json_close (report, "]");
}

static void
print_contents (Report *report, const char *role, size_t size,
                const Digest *digest)
{
  json_open (report, "roles", '[');
  json_string (report, NULL, role);
  json_close (report, "]");
  if (!*digest->hex)
    return;
  json_number (report, "length", size);
  json_open (report, "hashes", '{');
  json_string (report, "sha-256", digest->hex);
  json_close (report, "}");
}

static void
print_settings (Report *report, const SettingsFile *file, size_t index)
{
  json_break (report);
  json_open (report, NULL, '{');
  sarif_open_uri (report, "location", file->name, NULL);
  json_number (report, "index", index);
  json_close (report, "}");
  print_contents (report, "userSpecifiedConfiguration", file->size,
                  &file->digest);
  json_close (report, "}");
}

static void
print_artifacts (Report *report)
{
  const Evidence *evidence = &report->evidence;
  json_break (report);
  json_open (report, "artifacts", '[');
  size_t index = sarif_count_artifacts (report);
  for (size_t i = 0; i < index; i++)
    {
      const CheckedFile *file = &evidence->files.items[i];
      json_break (report);
      json_open (report, NULL, '{');
      sarif_file (report, "location", file);
      if (file->archive != NO_FILE)
        json_number (report, "parentIndex", file->archive);
      print_contents (report, "analysisTarget", file->size, &file->digest);
      json_open (report, "properties", '{');
      json_file_facts (report, file);
      json_close (report, "}}");
    }
  FOR_EACH (list, evidence->allowlists)
    print_settings (report, list, index++);
  if (evidence->baseline.name)
    print_settings (report, &evidence->baseline, index);
  json_close (report, "]");
}

/* Frees TEXT.  */
static void
print_notification (Report *report, const char *level, char *text)
{
  json_break (report);
  json_open (report, NULL, '{');
  json_string (report, "level", level);
  print_message (report, "message", text);
  json_close (report, "}");
  free (text);
}

static size_t
list_limit (const Report *report)
{
  return report->verbose ? SIZE_MAX : MOST_LIST_ITEMS;
}

/* Says, on standard error too, that COUNT of WHAT are left out.  */
static void
print_omission (Report *report, size_t count, const char *what)
{
  if (!count)
    return;
  char *text
      = format_string ("%zu %s are left out, to keep within the limits of "
                       "GitHub's code scanning; --verbose gives all.",
                       count, what);
  fprintf (report->diagnostics, "seses-check: warning: %s\n", text);
  print_notification (report, "warning", text);
}

static void
print_omissions (Report *report)
{
  const Evidence *evidence = &report->evidence;
  const struct
  {
    size_t count;
    const char *what;
  } lists[] = { { evidence->errors.count, "errors" },
                { evidence->libraries.count, "needed libraries" },
                { evidence->skipped.count, "skipped files" } };
  print_omission (report, ((State *)report->state)->left_out, "findings");
  print_omission (report,
                  evidence->files.count - sarif_count_artifacts (report),
                  "artifacts");
  for (size_t i = 0; i < COUNT_OF (lists); i++)
    if (lists[i].count > list_limit (report))
      print_omission (report, lists[i].count - list_limit (report),
                      lists[i].what);
}

static void
print_invocation (Report *report)
{
  const Evidence *evidence = &report->evidence;
  json_break (report);
  json_open (report, "invocations", '[');
  json_open (report, NULL, '{');
  json_bool (report, "executionSuccessful", !evidence->errors.count);
  json_number (report, "exitCode", report_status (report));
  json_open (report, "arguments", '[');
  FOR_EACH (option, evidence->options)
    json_string (report, NULL, *option);
  json_close (report, "]");

  json_open (report, "toolExecutionNotifications", '[');
  print_omissions (report);
  if (evidence->outcome.guessed)
    print_notification (report, "warning", word_guesses (&evidence->outcome));
  FOR_EACH (error, evidence->errors)
    if ((size_t)(error - evidence->errors.items) < list_limit (report))
      print_notification (
          report, "error",
          format_string ("%s: %s", error->file, error->message));
  FOR_EACH (library, evidence->libraries)
    if (library->checked_as == NO_FILE
        && (size_t)(library - evidence->libraries.items) < list_limit (report))
      print_notification (
          report, "warning",
          format_string ("%s needs %s, which was not checked.",
                         evidence->files.items[library->needed_by].name,
                         library->name));
  json_close (report, "]}]");
}

static void
end (Report *report)
{
  State *state = report->state;
  print_results (report);
  print_artifacts (report);
  print_invocation (report);
  json_open (report, "properties", '{');
  json_number (report, "results_left_out", state->left_out);
  json_run_facts (report, list_limit (report));
  fputs ("}}]}\n", report->out);
  free (state->results.items);
  free (state);
}

const Format sarif_format = { .begin = begin,
                              .begin_function = begin_function,
                              .finding = print_finding,
                              .end_file = end_file,
                              .end = end,
                              .shows_paths = true,
                              .shows_fingerprints = true,
                              .skips_waived = true,
                              .folds_unhardened = true };
