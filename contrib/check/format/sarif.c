/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The report as SARIF 2.1.0, for code scanning and for editors.  A kind of
   finding is a rule, a finding is a result, the way from its cause is a code
   flow, and a waiver is a suppression.  */

#include "format/formats.h"
#include "format/help.h"
#include "format/json.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define SCHEMA                                                                \
  "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"       \
  "sarif-schema-2.1.0.json"

/* Many readers keep only 53 bits of a number.  */
#define LARGEST_EXACT_NUMBER (UINT64_C (1) << 53)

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

/* Opens an artifactLocation for the first LENGTH bytes of PATH.  */
static void
open_uri (Report *report, const char *key, const char *path, size_t length,
          bool is_member)
{
  char *uri = allocate_zeroed (sizeof "file://" + 3 * length, 1);
  char *next = stpcpy (uri, is_member ? "/" : *path == '/' ? "file://" : "");
  for (const unsigned char *byte = (const unsigned char *)path; length--;
       byte++)
    next += sprintf (
        next, isalnum (*byte) || strchr ("-._~/", *byte) ? "%c" : "%%%02X",
        *byte);
  json_open (report, key, '{');
  json_string (report, "uri", uri);
  free (uri);
}

/* A member is named within its archive, which is its parent.  */
static void
print_file (Report *report, const char *key, const CheckedFile *file)
{
  const CheckedFile *files = report->evidence.files.items;
  const char *name = file->name;
  bool is_member = file->archive != NO_FILE;
  if (is_member)
    name += strlen (files[file->archive].name) + strlen ("(");
  open_uri (report, key, name, strlen (name) - is_member, is_member);
  json_number (report, "index", file - files);
  json_close (report, "}");
}

static void
print_source (Report *report, const char *source)
{
  const char *colon = strrchr (source, ':');
  open_uri (report, "artifactLocation", source, colon - source, false);
  json_close (report, "}");
  if (atoi (colon + 1) <= 0)
    return;
  json_open (report, "region", '{');
  json_number (report, "startLine", atoi (colon + 1));
  json_close (report, "}");
}

/* Opens a location: the source line if there is one, and else the binary.  */
static void
open_location (Report *report, const char *key, const FunctionView *function,
               const Place *place)
{
  json_open (report, key, '{');
  json_open (report, "physicalLocation", '{');
  if (place->source)
    print_source (report, place->source);
  else
    print_file (report, "artifactLocation", function->file);

  char *name = format_string ("%s:%s:0x%" PRIx64, function->file->name,
                              place->section, place->address);
  json_open (report, "address", '{');
  if (place->address < LARGEST_EXACT_NUMBER)
    json_number (report, "absoluteAddress", place->address);
  json_string (report, "kind", "instruction");
  json_string (report, "fullyQualifiedName", name);
  json_close (report, "}}");
  free (name);
}

static void
print_step (Report *report, const FunctionView *function, const Place *place,
            const char *what)
{
  char *text = format_string ("%s%s%s", what, place->instruction ? ": " : "",
                              place->instruction ? place->instruction : "");
  json_break (report);
  json_open (report, NULL, '{');
  open_location (report, "location", function, place);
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
      char *line = format_string ("%s:%u", waiver->file, waiver->line);
      print_source (report, line);
      free (line);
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

/* "Cannot tell" is an error too, since it is no pass.  */
static void
print_finding (Report *report, const FunctionView *function,
               const FindingView *finding)
{
  const char *origin
      = finding->kind == FINDING_NO_RECORD ? function->origin : NULL;
  char *text = format_string (
      "In %s: %s%s%s%s%s.", function->name, finding_message (finding->kind),
      broken_rule (finding) ? ": " : "",
      broken_rule (finding) ? finding_message (finding->rule) : "",
      origin ? "; it comes from " : "", origin ? origin : "");
  json_break (report);
  json_open (report, NULL, '{');
  json_string (report, "ruleId", finding_name (finding->kind));
  json_number (report, "ruleIndex", finding->kind);
  json_string (report, "level", "error");
  print_message (report, "message", text);
  if (finding->place.source)
    print_file (report, "analysisTarget", function->file);

  json_open (report, "locations", '[');
  open_location (report, NULL, function, &finding->place);
  json_open (report, "logicalLocations", '[');
  json_open (report, NULL, '{');
  json_string (report, "fullyQualifiedName", function->name);
  json_string (report, "kind", "function");
  json_close (report, "}]}]");

  if (finding->cause != CAUSE_NONE)
    print_path (report, function, finding);
  print_suppressions (report, finding->waiver);
  print_properties (report, function, finding);
  json_close (report, "}");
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
  json_break (report);
  json_open (report, "results", '[');
}

static void
print_contents (Report *report, const char *role, size_t size,
                const Digest *digest)
{
  json_open (report, "roles", '[');
  json_string (report, NULL, role);
  json_close (report, "]");
  json_number (report, "length", size);
  json_open (report, "hashes", '{');
  json_string (report, "sha-256", digest->hex);
  json_close (report, "}");
}

static void
print_artifacts (Report *report)
{
  const Evidence *evidence = &report->evidence;
  json_break (report);
  json_open (report, "artifacts", '[');
  FOR_EACH (file, evidence->files)
    {
      json_break (report);
      json_open (report, NULL, '{');
      print_file (report, "location", file);
      if (file->archive != NO_FILE)
        json_number (report, "parentIndex", file->archive);
      print_contents (report, "analysisTarget", file->size, &file->digest);
      json_open (report, "properties", '{');
      json_file_facts (report, file);
      json_close (report, "}}");
    }
  size_t index = evidence->files.count;
  FOR_EACH (list, evidence->allowlists)
    {
      json_break (report);
      json_open (report, NULL, '{');
      open_uri (report, "location", list->name, strlen (list->name), false);
      json_number (report, "index", index++);
      json_close (report, "}");
      print_contents (report, "userSpecifiedConfiguration", list->size,
                      &list->digest);
      json_close (report, "}");
    }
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
  FOR_EACH (error, evidence->errors)
    print_notification (report, "error",
                        format_string ("%s: %s", error->file, error->message));
  FOR_EACH (library, evidence->libraries)
    if (library->checked_as == NO_FILE)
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
  json_close (report, "]");
  print_artifacts (report);
  print_invocation (report);
  json_open (report, "properties", '{');
  json_run_facts (report);
  fputs ("}}]}\n", report->out);
}

const Format sarif_format = {
  .begin = begin, .finding = print_finding, .end = end, .shows_paths = true
};
