/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The report for people: each function that does not pass, with its first few
   findings, and then the summary.  */

#include "format/formats.h"
#include "format/summary.h"

#include <inttypes.h>
#include <string.h>

#define FINDINGS_SHOWN 5

static void
print_place (FILE *out, const Place *place)
{
  print_text (out, place->section);
  fprintf (out, ":0x%" PRIx64, place->address);
  print_between (out, " (", place->source, ")");
}

static size_t
begin_function (Report *report, const FunctionView *function)
{
  FILE *out = report->out;
  if (function->verdict == VERDICT_PASS && !report->verbose)
    return 0;
  print_between (out, "", function->file->name, ": ");
  print_between (out, "", function->name, ": ");
  fputs (verdict_name (function->verdict), out);
  if (function->cfi)
    fprintf (out, " at level %s%s", function->level,
             strcmp (function->cfi, "off") == 0 ? ", cfi=off" : "");
  if (function->mode && strcmp (function->mode, function->level) != 0)
    print_between (out, " (mode ", function->mode, ")");
  print_between (out, ", given safe ", function->needs, "");
  print_between (out, ": ", function->reason, "");
  fputc ('\n', out);
  return report->verbose ? function->finding_count : FINDINGS_SHOWN;
}

static void
print_cause (FILE *out, const FindingView *finding)
{
  if (finding->operand)
    fprintf (out, "      %s is unsafe since", finding->operand);
  else
    fputs ("      no barrier since", out);
  fprintf (out, " the %s at ", cause_name (finding->cause));
  print_place (out, &finding->cause_place);
  if (finding->cause >= CAUSE_LOAD)
    print_between (out, ": ", finding->cause_place.instruction, "");
  fputc ('\n', out);
}

static void
print_finding (Report *report, const FunctionView *function,
               const FindingView *finding)
{
  FILE *out = report->out;
  fputs ("  ", out);
  print_place (out, &finding->place);
  fprintf (out, ": %s [%s]\n", finding_message (finding->kind),
           finding_name (finding->kind));
  print_between (out, "      ", finding->place.instruction, "\n");
  if (finding->site.section)
    {
      fputs ("      it is patched in at ", out);
      print_place (out, &finding->site);
      fputc ('\n', out);
    }
  if (finding->kind == FINDING_PATCH_SITE)
    fprintf (out, "      %s [%s]\n", finding_message (finding->rule),
             finding_name (finding->rule));
  if (finding->kind == FINDING_NO_RECORD)
    print_between (out, "      it comes from ", function->origin, "\n");
  if (finding->cause != CAUSE_NONE)
    print_cause (out, finding);
  print_between (
      out, "      reported as a gap when it was built: ", finding->gap, "\n");
  if (finding->waiver && finding->waiver->reason != function->reason)
    print_between (out, "      waived: ", finding->waiver->reason, "\n");
}

static void
print_lapse (FILE *out, const FunctionView *function)
{
  const Waiver *waiver = function->waivers.lapsed;
  Condition unmet = function->waivers.unmet;
  print_between (out, "  the waiver at ", waiver->file, "");
  fprintf (out, ":%u ", waiver->line);
  if (unmet == CONDITION_CODE)
    fprintf (out, "has lapsed; the code is now code=%s\n", function->code);
  else
    {
      fprintf (out, "is only for %s", condition_name (unmet));
      print_between (out, "", waiver->conditions[unmet], "\n");
    }
}

static void
end_function (Report *report, const FunctionView *function)
{
  FILE *out = report->out;
  size_t waived = function->finding_count - function->open_count;
  if (!report->verbose && function->open_count > FINDINGS_SHOWN)
    fprintf (out, "  and %zu more; --verbose shows all\n",
             function->open_count - FINDINGS_SHOWN);
  if (!report->verbose && function->open_count && waived)
    fprintf (out, "  and %zu waived\n", waived);
  if (function->waivers.lapsed)
    print_lapse (out, function);
}

static void
end (Report *report)
{
  print_summary (report->out, report);
}

const Format text_format = { .begin_function = begin_function,
                             .finding = print_finding,
                             .end_function = end_function,
                             .end = end,
                             .hides_digests = true,
                             .skips_waived = true };
