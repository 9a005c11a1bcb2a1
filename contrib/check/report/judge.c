/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Turns the findings of a checked file into verdicts and totals, and picks
   those that the format is to show.  */

#include "report/judge.h"

#include "report/view.h"

#include <stdlib.h>
#include <string.h>

typedef struct
{
  const Finding *items;
  size_t count;
  Mark *marks; /* One for each.  */
} Findings;

static bool
is_open (const FunctionView *view, const Finding *finding)
{
  return !waiver_of (view, finding);
}

static void
waive_rules_in_sites (Reporter *reporter, Subject subject, Findings findings,
                      FunctionView *view)
{
  FOR_EACH (finding, findings)
    if (finding->kind == FINDING_PATCH_SITE)
      subject.kinds |= KIND_BIT (finding->rule);
  view->waivers = find_waivers (&reporter->report->allowlist, &subject);
  view->waivers.open = 0;
  FOR_EACH (finding, findings)
    if (is_open (view, finding))
      view->waivers.open |= KIND_BIT (finding->kind);
  if (!view->waivers.open)
    view->waivers.lapsed = NULL;
}

/* A broken rule outweighs "cannot tell".  */
static void
judge_findings (Reporter *reporter, const Function *function,
                Findings findings, FunctionView *view)
{
  if (!view->is_folded || reporter->report->allowlist.count)
    view->origin = origin_of (reporter->program, &reporter->symbols,
                              &reporter->lines, function);
  Subject subject = { &reporter->report->evidence,
                      reporter->file,
                      reporter->program,
                      &reporter->symbols,
                      function,
                      view->name,
                      view->origin,
                      view->code,
                      0 };
  FOR_EACH (finding, findings)
    subject.kinds |= KIND_BIT (finding->kind);
  view->waivers = find_waivers (&reporter->report->allowlist, &subject);
  if (view->waivers.open & KIND_BIT (FINDING_PATCH_SITE))
    waive_rules_in_sites (reporter, subject, findings, view);

  view->verdict = VERDICT_EXEMPT;
  FOR_EACH (finding, findings)
    if (is_open (view, finding))
      {
        view->open_count++;
        if (view->verdict != VERDICT_FAIL)
          view->verdict = is_inconclusive (finding->kind) ? VERDICT_CANNOT_TELL
                                                          : VERDICT_FAIL;
      }
  if (view->verdict == VERDICT_EXEMPT)
    view->waiver = waiver_of (view, findings.items);
}

static bool
needs_fingerprints (const Report *report)
{
  return report->format->shows_fingerprints || report->evidence.baseline.name;
}

static void
mark_findings (Reporter *reporter, Findings findings, FunctionView *view)
{
  Fingerprints *fingerprints = &reporter->report->fingerprints;
  for (size_t i = 0; i < findings.count; i++)
    {
      const Finding *finding = &findings.items[i];
      Mark *mark = &findings.marks[i];
      if (view->file->is_unhardened)
        *mark = reporter->file_mark;
      else if (needs_fingerprints (reporter->report))
        mark->fingerprint
            = fingerprint_finding (fingerprints, view->file->path, view->name,
                                   reporter->program, finding);
      if (!is_open (view, finding))
        continue;
      mark->is_known = meet_in_baseline (fingerprints, &mark->fingerprint);
      reporter->file_mark.is_known = mark->is_known;
      view->new_count += !mark->is_known;
    }
}

/* This only chooses the advice, so a name will do.  */
static bool
looks_like_start_up (const FunctionView *view)
{
  static const char *const names[] = { "_start", "_init", "_fini" };
  size_t length = strcspn (view->name, "+");
  for (size_t i = 0; i < COUNT_OF (names); i++)
    if (length == strlen (names[i]) && starts_with (view->name, names[i]))
      return true;
  return view->origin && starts_with (basename (view->origin), "crt");
}

static void
count_failure (Reporter *reporter, const Function *function,
               const FunctionView *view, Findings findings)
{
  Totals *totals = &reporter->report->totals;
  const Program *program = reporter->program;
  if (view->file->is_unhardened)
    totals->folded += view->open_count - !view->file->outcome.open;
  else if (is_plt (function->section) && !function->claim)
    totals->plt_sections++;
  else if (!function->claim && program->image.type != ET_REL
           && looks_like_start_up (view))
    totals->start_up_functions++;
  else if (view->waivers.open & KIND_BIT (FINDING_NO_RECORD))
    totals->unrecorded_functions++;
  totals->findings += view->open_count;
  FOR_EACH (finding, findings)
    totals->findings_in_gaps
        += is_open (view, finding) && gap_of (program, finding);
}

static void
count_function (Reporter *reporter, const Function *function,
                const FunctionView *view, Findings findings)
{
  Totals *totals = &reporter->report->totals;
  bool passes = view->verdict == VERDICT_PASS;
  totals->verdicts[view->verdict]++;
  totals->passes[function->level] += passes;
  if (view->open_count)
    count_failure (reporter, function, view, findings);
  add_outcome (
      &reporter->report->evidence, reporter->file,
      (Outcome){ .level = function->level,
                 .functions = 1,
                 .passes = passes,
                 .passes_without_cfi = passes && view->cfi && !function->cfi,
                 .conditional = passes && function->has_outside_callers,
                 .guessed = view->guesses != NULL,
                 .guesses = view->guesses ? function->guesses : 0,
                 .exempt = view->verdict == VERDICT_EXEMPT,
                 .open = view->open_count > 0,
                 .kinds = view->waivers.open,
                 .new_findings
                 = view->file->is_unhardened
                       ? view->new_count && !view->file->outcome.new_findings
                       : view->new_count });
}

static bool
is_shown (const Report *report, const FunctionView *view, Findings findings,
          size_t index)
{
  const Format *format = report->format;
  return report->verbose
         || (!view->is_folded
             && (!format->skips_waived
                 || is_open (view, &findings.items[index]))
             && !(format->skips_known && findings.marks[index].is_known));
}

/* Lets the first finding of each kind and cause stand for the others.  */
static void
group_by_cause (const Report *report, const FunctionView *view,
                Findings findings)
{
  typedef struct
  {
    uint64_t key; /* What SORT goes by.  */
    uint64_t kinds;
    size_t index;
  } Entry;
  VECTOR (Entry) entries = { 0 };
  for (size_t i = 0; i < findings.count; i++)
    {
      const Finding *finding = &findings.items[i];
      uint64_t kinds = finding->kind << 16 | finding->cause.kind << 8
                       | findings.marks[i].is_known;
      if (finding->cause.kind != CAUSE_NONE
          && finding->kind != FINDING_PATCH_SITE
          && is_shown (report, view, findings, i))
        PUSH (entries, (Entry){ kinds, kinds, i });
    }
  SORT (entries);
  FOR_EACH (entry, entries)
    entry->key = findings.items[entry->index].cause.address;
  SORT (entries);

  const Entry *first = NULL;
  FOR_EACH (entry, entries)
    if (!first || first->key != entry->key || first->kinds != entry->kinds)
      first = entry;
    else
      {
        findings.marks[first->index].alike++;
        findings.marks[entry->index].is_grouped = true;
      }
  free (entries.items);
}

static void
print_function (Reporter *reporter, const FunctionView *view,
                Findings findings)
{
  Report *report = reporter->report;
  const Format *format = report->format;
  size_t wanted = format->begin_function
                      ? format->begin_function (report, view)
                      : findings.count;
  if (wanted && format->groups_causes && !report->verbose)
    group_by_cause (report, view, findings);
  for (size_t i = 0; wanted && i < findings.count; i++)
    if (is_shown (report, view, findings, i) && !findings.marks[i].is_grouped)
      {
        report_finding (reporter, view, &findings.items[i],
                        &findings.marks[i]);
        wanted--;
      }
  if (format->end_function)
    format->end_function (report, view);
}

/* Such as "%rsi %rdi", or null for none.  */
static char *
list_registers (RegSet regs, bool long_mode)
{
  char *list = NULL;
  for (; regs; regs &= regs - 1)
    {
      char *name = register_name (first_regno (regs), long_mode);
      append_text (&list, "%s%s", list ? " " : "", name);
      free (name);
    }
  return list;
}

static void
report_function (Reporter *reporter, const Function *function,
                 Findings findings)
{
  const Claim *claim = function->claim;
  FunctionView view = {
    .file = &reporter->report->evidence.files.items[reporter->file],
    .name = function_name (reporter->program, function),
    .place = locate (reporter->program, function->address),
    .size = function->end - function->address,
    .verdict = VERDICT_PASS,
    .level = level_name (function->level),
    .mode = claim ? claim->mode : NULL,
    .version = claim ? claim->version : NULL,
    .finding_count = findings.count,
    .is_folded = reporter->is_folded,
  };
  if (function->level != LEVEL_NONE)
    view.cfi = function->cfi ? "on" : "off";
  if (function->level != LEVEL_NONE)
    view.needs
        = list_registers (function->needs, reporter->program->image.long_mode);
  Digest code;
  if (findings.count && reporter->needs_digests)
    {
      code = digest_of_code (reporter->program, &reporter->symbols, function);
      view.code = code.hex;
    }
  if (findings.count)
    judge_findings (reporter, function, findings, &view);
  else if (function->level != LEVEL_NONE)
    view.guesses = name_guesses (function->guesses);
  findings.marks = allocate_zeroed (findings.count, sizeof (Mark));
  mark_findings (reporter, findings, &view);
  print_function (reporter, &view, findings);
  count_function (reporter, function, &view, findings);
  free (findings.marks);
  free (view.name);
  free (view.needs);
  free (view.guesses);
  free (view.origin);
}

static void
list_sites (const Program *program, CheckedFile *file)
{
  FOR_EACH (span, program->record.sites)
    {
      Place place = locate (program, span->address);
      PUSH (file->sites, (Site){ site_name (program, span->address),
                                 copy_string (place.section), place.address,
                                 span->kind == SPAN_SITE_ASSUMED });
    }
}

static bool
has_waiver_by_code (const Allowlist *list)
{
  FOR_EACH (waiver, *list)
    if (waiver->conditions[CONDITION_CODE])
      return true;
  return false;
}

static void
begin_file (Reporter *reporter, const Requirement *required)
{
  Report *report = reporter->report;
  CheckedFile *file = &report->evidence.files.items[reporter->file];
  file->has_record = reporter->program->record.claims.count;
  file->is_unhardened = !file->has_record && !required->has_level;
  reporter->is_folded = file->is_unhardened && report->format->folds_unhardened
                        && !report->verbose;
  reporter->needs_digests
      = (!report->format->hides_digests && !reporter->is_folded)
        || has_waiver_by_code (&report->allowlist);
  if (!file->is_unhardened)
    return;
  if (reporter->program->image.type == ET_REL)
    file->origin = copy_string (only_source (&reporter->symbols));
  if (needs_fingerprints (report))
    reporter->file_mark.fingerprint
        = fingerprint_file (&report->fingerprints, file->path);
}

static void
end_file (Reporter *reporter)
{
  Report *report = reporter->report;
  const CheckedFile *file = &report->evidence.files.items[reporter->file];
  FindingView finding = { .kind = FINDING_NO_RECORD,
                          .fingerprint = reporter->file_mark.fingerprint.text,
                          .is_known = reporter->file_mark.is_known };
  report->totals.files_without_record
      += file->is_unhardened && file->outcome.open && !file->is_needed;
  if (report->format->end_file)
    report->format->end_file (
        report, file,
        reporter->is_folded && file->outcome.open ? &finding : NULL);
}

void
report_program (Report *report, size_t file, Program *program,
                const Requirement *required)
{
  Reporter reporter
      = { report, file, program, .symbols = { .image = &program->image } };
  begin_file (&reporter, required);
  size_t next = 0;
  FOR_EACH (function, program->functions)
    {
      size_t end = COUNT_UP_TO (program->findings, function->end - 1);
      Findings findings = { .count = end - next };
      if (findings.count)
        findings.items = &program->findings.items[next];
      if (function->has_code || findings.count)
        report_function (&reporter, function, findings);
      next = end;
    }
  end_file (&reporter);
  source_lines_free (&reporter.lines);
  symbols_free (&reporter.symbols);
  list_sites (program, &report->evidence.files.items[file]);

  add_outcome (&report->evidence, file,
               (Outcome){ .facts = count_facts (program) });
  report->totals.files++;
  for (size_t i = 0; i < program->image.code_size; i++)
    report->totals.bytes[program->byte_kinds[i] == BYTE_REPLACEMENT
                             ? BYTE_INSTRUCTION
                             : program->byte_kinds[i]]++;
  report->totals.patch_sites += program->patches.site_count;
  report->totals.thunk_branches += program->patches.thunk_branch_count;
  report->totals.has_kernel |= program->record.is_kernel;
}
