/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The report: verdicts and totals, and what every format is given.  */

#ifndef CHECK_REPORT_H
#define CHECK_REPORT_H

#include "report/evidence.h"
#include "report/waive.h"

#include <stdio.h>

/* The steps of a longer path are left out from the cause on, or a run of
   findings along one path would take quadratic room.  */
#define LONGEST_PATH 32

typedef enum
{
  VERDICT_PASS,
  VERDICT_FAIL,
  VERDICT_EXEMPT,
  VERDICT_CANNOT_TELL,
  VERDICTS
} Verdict;

/* In these descriptions a string is null where it does not apply.  */
typedef struct
{
  const char *section;
  uint64_t address;
  char *source, *instruction;
} Place;

typedef struct
{
  FindingKind kind;
  FindingKind rule; /* With FINDING_PATCH_SITE, the one that is broken.  */
  Place place;
  Place site; /* Where the instruction runs, if it is in a replacement.  */
  char *operand;
  CauseKind cause;
  Place cause_place;
  const char *gap;
  const Waiver *waiver;

  /* The instructions that hand the value on from the cause, in their order. */
  const Place *path;
  size_t path_length;
  bool is_path_cut;
} FindingView;

typedef struct
{
  const CheckedFile *file;
  char *name;
  Place place;
  uint64_t size;
  Verdict verdict;
  const char *level, *cfi, *mode, *version;
  char *needs; /* The registers that its callers must make safe.  */
  size_t finding_count;

  /* Only if it has findings.  */
  const char *code; /* Its digest.  */
  char *origin;
  Waivers waivers;
  size_t open_count;  /* Of the findings that are not waived.  */
  const char *reason; /* If it is exempt, that of its first finding.  */
} FunctionView;

typedef struct
{
  size_t files;
  size_t verdicts[VERDICTS];
  size_t passes[LEVEL_COUNT];
  size_t findings, findings_in_gaps; /* That are not waived.  */
  size_t bytes[BYTE_KINDS];
  size_t patch_sites, thunk_branches;

  /* Why functions neither pass nor are exempt, for the advice.  */
  size_t plt_sections, start_up_functions, unrecorded_functions;
  size_t files_without_record;
} Totals;

typedef struct Report Report;

/* FINDING is called between BEGIN_FUNCTION and END_FUNCTION, for as many
   findings as the first asks for.  Any of these may be null.  */
typedef struct
{
  void (*begin) (Report *report);
  size_t (*begin_function) (Report *report, const FunctionView *function);
  void (*finding) (Report *report, const FunctionView *function,
                   const FindingView *finding);
  void (*end_function) (Report *report, const FunctionView *function);
  void (*end) (Report *report);
  bool shows_paths;
  bool hides_digests; /* But for those of lapsed waivers.  */
  bool skips_waived;  /* Unless the report is verbose.  */
  bool lacks_summary;
} Format;

struct Report
{
  FILE *out, *diagnostics;
  const Format *format;
  bool verbose;
  Allowlist allowlist;
  Evidence evidence;
  Totals totals;
  bool needs_comma; /* Before the next value in JSON.  */
};

void report_begin (Report *report);
void report_end (Report *report);

/* FILE is a place in the evidence's list.  */
void report_program (Report *report, size_t file, Program *program);

/* NAME could not be read.  FILE is it or its archive, or else NO_FILE.  */
void report_error (Report *report, size_t file, const char *name,
                   const Error *error);

/* The exit status.  */
int report_status (const Report *report);
void report_free (Report *report);

const char *verdict_name (Verdict verdict);
size_t count_functions (const Totals *totals);

/* The name of the rule that is broken in a patch site, or else null.  */
const char *broken_rule (const FindingView *finding);

/* Control characters are shown escaped.  */
void print_text (FILE *out, const char *text);

#endif
