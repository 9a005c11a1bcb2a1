/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The report as one JSON object.  */

#include "format/json.h"

#include "format/formats.h"

#include <inttypes.h>

/* As a string, since many readers keep only 53 bits of a number.  */
void
json_address (Report *report, const char *section, uint64_t address)
{
  char text[sizeof "0x" + 16];
  sprintf (text, "0x%" PRIx64, address);
  json_string (report, "section", section);
  json_string (report, "address", text);
}

static void
print_place (Report *report, const Place *place)
{
  json_address (report, place->section, place->address);
  json_string (report, "source", place->source);
  json_string (report, "instruction", place->instruction);
}

static void
open_array (Report *report, const char *key)
{
  json_break (report);
  json_open (report, key, '[');
}

static void
open_element (Report *report)
{
  json_break (report);
  json_open (report, NULL, '{');
}

static void
begin (Report *report)
{
  json_open (report, NULL, '{');
  json_open (report, "functions", '[');
}

static size_t
begin_function (Report *report, const FunctionView *function)
{
  open_element (report);
  json_string (report, "file", function->file->name);
  json_string (report, "function", function->name);
  json_address (report, function->place.section, function->place.address);
  json_number (report, "size", function->size);
  json_string (report, "verdict", verdict_name (function->verdict));
  json_string (report, "level", function->level);
  json_string (report, "cfi", function->cfi);
  json_string (report, "mode", function->mode);
  json_string (report, "version", function->version);
  json_string (report, "reason", exemption_reason (function));
  json_string (report, "origin", function->origin);
  json_string (report, "code", function->code);
  json_string (report, "needs", function->needs);
  json_string (report, "guesses", function->guesses);
  json_open (report, "findings", '[');
  return function->finding_count;
}

void
json_patch_facts (Report *report, const FindingView *finding)
{
  json_string (report, "rule", broken_rule (finding));
  if (!finding->site.section)
    {
      json_string (report, "patched_in_at", NULL);
      return;
    }
  json_open (report, "patched_in_at", '{');
  json_address (report, finding->site.section, finding->site.address);
  json_string (report, "source", finding->site.source);
  json_close (report, "}");
}

static void
print_finding (Report *report, const FunctionView *function,
               const FindingView *finding)
{
  (void)function;
  open_element (report);
  json_string (report, "finding", finding_name (finding->kind));
  print_place (report, &finding->place);
  json_string (report, "operand", finding->operand);
  json_string (report, "gap", finding->gap);
  if (finding->cause == CAUSE_NONE)
    json_string (report, "cause", NULL);
  else
    {
      json_open (report, "cause", '{');
      json_string (report, "kind", cause_name (finding->cause));
      print_place (report, &finding->cause_place);
      json_close (report, "}");
    }
  json_string (report, "reason",
               finding->waiver ? finding->waiver->reason : NULL);
  json_patch_facts (report, finding);
  json_string (report, "fingerprint", finding->fingerprint);
  json_string (report, "baseline", baseline_state (report, finding));
  json_close (report, "}");
}

static void
end_function (Report *report, const FunctionView *function)
{
  (void)function;
  json_close (report, "]}");
}

static void
open_waiver (Report *report, const Waiver *waiver)
{
  open_element (report);
  json_string (report, "file", waiver->file);
  json_number (report, "line", waiver->line);
  json_string (report, "pattern", waiver->pattern);
}

static void
print_unused_waivers (Report *report)
{
  open_array (report, "unused_allowlist_entries");
  FOR_EACH (waiver, report->allowlist)
    if (!waiver->uses)
      {
        open_waiver (report, waiver);
        json_close (report, "}");
      }
  json_close (report, "]");
}

static void
print_waivers (Report *report)
{
  open_array (report, "waivers");
  FOR_EACH (waiver, report->allowlist)
    if (waiver->uses)
      {
        open_waiver (report, waiver);
        json_string (report, "reason", waiver->reason);
        json_number (report, "uses", waiver->uses);
        json_close (report, "}");
      }
  json_close (report, "]");
}

static void
print_notes (Report *report, const char *key, const FileNotes *notes,
             size_t limit)
{
  open_array (report, key);
  FOR_EACH (note, *notes)
    {
      if (!limit--)
        break;
      open_element (report);
      json_string (report, "file", note->file);
      json_string (report, "message", note->message);
      json_close (report, "}");
    }
  json_close (report, "]");
}

static void
print_file_name (Report *report, const char *key, size_t file)
{
  json_string (report, key,
               file == NO_FILE ? NULL
                               : report->evidence.files.items[file].name);
}

static void
print_libraries (Report *report, size_t limit)
{
  open_array (report, "needed");
  FOR_EACH (library, report->evidence.libraries)
    {
      if (!limit--)
        break;
      open_element (report);
      json_string (report, "library", library->name);
      print_file_name (report, "needed_by", library->needed_by);
      print_file_name (report, "checked_as", library->checked_as);
      json_close (report, "}");
    }
  json_close (report, "]");
}

static void
print_outcome (Report *report, const Outcome *outcome)
{
  const char *level = level_met (outcome);
  json_string (report, "level", level);
  json_string (report, "cfi",
               !level                        ? NULL
               : outcome->passes_without_cfi ? "off"
                                             : "on");
  json_number (report, "exempt_files", outcome->exempt_files);
  json_number (report, "need_safe_arguments", outcome->conditional);
  json_number (report, "rest_on_guesses", outcome->guessed);
}

static void
print_totals (Report *report)
{
  const Totals *totals = &report->totals;
  json_break (report);
  json_open (report, "summary", '{');
  json_number (report, "files", totals->files);
  json_number (report, "functions", count_functions (totals));
  json_number (report, "pass", totals->verdicts[VERDICT_PASS]);
  json_number (report, "fail", totals->verdicts[VERDICT_FAIL]);
  json_number (report, "exempt", totals->verdicts[VERDICT_EXEMPT]);
  json_number (report, "cannot_tell", totals->verdicts[VERDICT_CANNOT_TELL]);
  json_number (report, "findings", totals->findings);
  json_number (report, "findings_in_gaps", totals->findings_in_gaps);
  json_number (report, "patch_sites", totals->patch_sites);
  json_number (report, "thunk_branches", totals->thunk_branches);
  json_break (report);
  json_open (report, "bytes", '{');
  json_number (report, "instructions", totals->bytes[BYTE_INSTRUCTION]);
  json_number (report, "padding", totals->bytes[BYTE_PADDING]);
  json_number (report, "data", totals->bytes[BYTE_DATA]);
  json_number (report, "unexplained", totals->bytes[BYTE_UNEXPLAINED]);
  json_close (report, "}");
  print_outcome (report, &report->evidence.outcome);
  json_number (report, "unchecked_libraries",
               count_unchecked_libraries (&report->evidence));
  json_close (report, "}");
}

static void
print_baseline (Report *report)
{
  const SettingsFile *file = &report->evidence.baseline;
  json_break (report);
  if (!file->name)
    {
      json_string (report, "baseline", NULL);
      return;
    }
  json_open (report, "baseline", '{');
  json_string (report, "file", file->name);
  json_string (report, "sha256", file->digest.hex);
  json_number (report, "new", report->evidence.outcome.new_findings);
  json_number (report, "known", report->fingerprints.met);
  json_number (report, "gone",
               report->fingerprints.baseline_count - report->fingerprints.met);
  json_close (report, "}");
}

static void
print_protection (Report *report)
{
  Statements statements = protection_of_whole (&report->evidence);
  json_break (report);
  json_open (report, "protection", '{');
  for (Heading heading = 0; heading < HEADINGS; heading++)
    {
      open_array (report, heading_key (heading));
      FOR_EACH (statement, statements)
        if (statement->heading == heading)
          {
            open_element (report);
            json_string (report, "id", statement->id);
            json_string (report, "text", statement->text);
            json_close (report, "}");
          }
      json_close (report, "]");
    }
  json_close (report, "}");
  statements_free (&statements);
}

void
json_run_facts (Report *report, size_t limit)
{
  print_libraries (report, limit);
  print_notes (report, "skipped", &report->evidence.skipped, limit);
  print_waivers (report);
  print_unused_waivers (report);
  print_notes (report, "errors", &report->evidence.errors, limit);
  print_baseline (report);
  print_totals (report);
  print_protection (report);
}

void
json_file_facts (Report *report, const CheckedFile *file)
{
  json_string (report, "build_id", file->linkage.build_id);
  print_outcome (report, &file->outcome);
  json_number (report, "exempt", file->outcome.exempt);
  if (file->kind == FILE_CODE)
    json_bool (report, "has_record", file->has_record);
  else
    json_string (report, "has_record", NULL);
  json_string (report, "debug_file", file->debug_name);
  json_string (report, "debug_sha256",
               file->debug_name ? file->debug_digest.hex : NULL);
  json_string (report, "spectre_v2_cover",
               level_met (&file->outcome) ? branch_cover (&file->outcome.facts)
                                          : NULL);
  json_open (report, "facts", '{');
  for (Fact fact = 0; fact < FACTS; fact++)
    if (fact_key (fact))
      json_number (report, fact_key (fact), file->outcome.facts.count[fact]);
  json_close (report, "}");
  json_open (report, "sites", '[');
  FOR_EACH (site, file->sites)
    {
      open_element (report);
      json_string (report, "name", site->name);
      json_address (report, site->section, site->address);
      json_string (report, "kind", site->is_assumed ? "assumed" : "declared");
      json_close (report, "}");
    }
  json_close (report, "]");
}

static void
print_checker (Report *report)
{
  json_break (report);
  json_open (report, "checker", '{');
  json_string (report, "version", PACKAGE_VERSION);
  json_open (report, "options", '[');
  FOR_EACH (option, report->evidence.options)
    json_string (report, NULL, *option);
  json_close (report, "]}");

  open_array (report, "allowlists");
  FOR_EACH (list, report->evidence.allowlists)
    {
      open_element (report);
      json_string (report, "file", list->name);
      json_string (report, "sha256", list->digest.hex);
      json_close (report, "}");
    }
  json_close (report, "]");
}

static void
print_files (Report *report)
{
  open_array (report, "files");
  FOR_EACH (file, report->evidence.files)
    {
      open_element (report);
      json_string (report, "file", file->name);
      print_file_name (report, "archive", file->archive);
      json_number (report, "size", file->size);
      json_string (report, "sha256",
                   *file->digest.hex ? file->digest.hex : NULL);
      json_file_facts (report, file);
      json_close (report, "}");
    }
  json_close (report, "]");
}

static void
end (Report *report)
{
  json_close (report, "]");
  print_checker (report);
  print_files (report);
  json_run_facts (report, SIZE_MAX);
  fputs ("}\n", report->out);
}

const Format json_format = { .begin = begin,
                             .begin_function = begin_function,
                             .finding = print_finding,
                             .end_function = end_function,
                             .end = end,
                             .shows_fingerprints = true };
