/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The report as CSV: a row for each finding, and one for each function that
   has none.  The summary goes to standard error.  */

#include "format/formats.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* A spreadsheet would run a cell that starts like a formula.  */
static void
print_cell (FILE *out, const char *text, char separator)
{
  if (text && *text)
    {
      bool is_quoted = strpbrk (text, ",;\t\"\r\n");
      if (is_quoted)
        putc_unlocked ('"', out);
      if (strchr ("=+-@\t\r", *text))
        putc_unlocked ('\'', out);
      for (; *text; text++)
        {
          if (*text == '"')
            putc_unlocked ('"', out);
          putc_unlocked (*text, out);
        }
      if (is_quoted)
        putc_unlocked ('"', out);
    }
  putc_unlocked (separator, out);
}

static void
print_place (FILE *out, const Place *place)
{
  print_cell (out, place->section, ',');
  if (place->section)
    fprintf (out, "0x%" PRIx64, place->address);
  fputc (',', out);
  print_cell (out, place->source, ',');
  print_cell (out, place->instruction, ',');
}

/* Each row has it, so that it stays with rows that are filtered or merged.  */
static void
print_evidence (FILE *out, const Evidence *evidence, const CheckedFile *file)
{
  char *options = NULL, *digests = NULL;
  FOR_EACH (option, evidence->options)
    append_text (&options, "%s%s", options ? " " : "", *option);
  FOR_EACH (list, evidence->allowlists)
    append_text (&digests, "%s%s", digests ? " " : "", list->digest.hex);
  print_cell (out, file->digest.hex, ',');
  print_cell (out, file->linkage.build_id, ',');
  print_cell (out, PACKAGE_VERSION, ',');
  print_cell (out, options, ',');
  print_cell (out, digests, ',');
  free (options);
  free (digests);
}

static void
begin (Report *report)
{
  fputs ("verdict,finding,gap,level,cfi,mode,file,function,"
         "section,address,source,instruction,operand,cause,"
         "cause_section,cause_address,cause_source,cause_instruction,reason,"
         "origin,code,sha256,build_id,checker,options,allowlists,rule,"
         "fingerprint,baseline,guesses\n",
         report->out);
}

static void
print_row (Report *report, const FunctionView *function, const char *name,
           const FindingView *finding)
{
  FILE *out = report->out;
  const char *const cells[] = { verdict_name (function->verdict),
                                name,
                                finding->gap,
                                function->level,
                                function->cfi,
                                function->mode,
                                function->file->name,
                                function->name };
  for (size_t i = 0; i < COUNT_OF (cells); i++)
    print_cell (out, cells[i], ',');
  print_place (out, &finding->place);
  print_cell (out, finding->operand, ',');
  print_cell (out, cause_name (finding->cause), ',');
  print_place (out, &finding->cause_place);
  print_cell (out, finding->waiver ? finding->waiver->reason : NULL, ',');
  print_cell (out, function->origin, ',');
  print_cell (out, function->code, ',');
  print_evidence (out, &report->evidence, function->file);
  print_cell (out, broken_rule (finding), ',');
  print_cell (out, finding->fingerprint, ',');
  print_cell (out, baseline_state (report, finding), ',');
  print_cell (out, function->guesses, '\n');
}

static void
print_finding (Report *report, const FunctionView *function,
               const FindingView *finding)
{
  print_row (report, function, finding_name (finding->kind), finding);
}

static void
end_function (Report *report, const FunctionView *function)
{
  if (!function->finding_count)
    print_row (report, function, NULL,
               &(FindingView){ .place = function->place });
}

const Format csv_format = { .begin = begin,
                            .finding = print_finding,
                            .end_function = end_function,
                            .shows_fingerprints = true,
                            .lacks_summary = true };
