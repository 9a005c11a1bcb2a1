/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The report: verdicts and totals, and what every format is given.  */

#ifndef CHECK_REPORT_H
#define CHECK_REPORT_H

#include "report/evidence.h"
#include "report/fingerprint.h"
#include "report/waive.h"

#include <stdio.h>

/* A report shows at most this many steps from a cause to its finding, and
   drops those nearest the cause.  Otherwise many findings on one path would
   take quadratic space.  */
#define LONGEST_PATH 32

/* The instructions that a listing shows on either side of a finding.  */
#define LISTING_REACH 3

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
  const char *directory; /* The directory that SOURCE is relative to.  */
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
  const char *fingerprint;
  bool is_known; /* The baseline has it.  */
  /* How many more findings of the same kind and cause it stands for.  */
  size_t alike;

  /* The instructions around it, in their order.  */
  const Place *listing;
  size_t listing_length;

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
  char *needs;   /* The registers that its callers must make safe.  */
  char *guesses; /* The guesses that it rests on, if it passes.  */
  size_t finding_count;

  /* Only if it has findings.  */
  const char *code; /* Its digest.  */
  char *origin;
  Waivers waivers;
  size_t open_count;    /* The number of its findings that are not waived.  */
  size_t new_count;     /* How many of those the baseline lacks.  */
  const Waiver *waiver; /* If it is exempt, that of its first finding.  */
  /* Its file is reported as one finding, which includes this function's.  */
  bool is_folded;
} FunctionView;

typedef struct
{
  size_t files;
  size_t verdicts[VERDICTS];
  size_t passes[LEVEL_COUNT];
  size_t findings, findings_in_gaps; /* Waived findings are not counted.  */
  /* Findings in files with no record, apart from the first in each.  */
  size_t folded;
  size_t bytes[BYTE_KINDS];
  size_t patch_sites, thunk_branches;
  bool has_kernel;

  /* Why functions neither pass nor are exempt, for the advice.  */
  size_t plt_sections, start_up_functions, unrecorded_functions;
  size_t files_without_record;
} Totals;

typedef struct Report Report;

/* The callbacks of one format.  BEGIN_FUNCTION returns how many findings it
   wants, and FINDING is called for each before END_FUNCTION.  END_FILE gets
   the single finding that stands for a file with no record, and otherwise
   null.  HEAD is called last, but what it writes comes first in the report.
   Any of these may be null.  */
typedef struct
{
  void (*begin) (Report *report);
  size_t (*begin_function) (Report *report, const FunctionView *function);
  void (*finding) (Report *report, const FunctionView *function,
                   const FindingView *finding);
  void (*end_function) (Report *report, const FunctionView *function);
  void (*end_file) (Report *report, const CheckedFile *file,
                    const FindingView *finding);
  void (*end) (Report *report);
  void (*head) (Report *report);
  bool shows_paths, shows_listings, shows_fingerprints;
  bool hides_digests; /* It shows a digest only for a lapsed waiver.  */
  bool lacks_summary;

  /* These hold unless the report is verbose.  */
  bool skips_waived, skips_known;
  bool folds_unhardened; /* A file with no record is one finding.  */
  bool groups_causes;
} Format;

struct Report
{
  FILE *out, *diagnostics;
  const Format *format;
  bool verbose;
  Allowlist allowlist;
  Evidence evidence;
  Totals totals;
  Fingerprints fingerprints;
  void *state;      /* The format's own.  */
  bool needs_comma; /* Before the next value in JSON.  */

  /* Of the line on a terminal that tells how far the run is.  */
  bool shows_progress, is_progress_drawn;
  int64_t progress_due; /* In milliseconds.  */
};

void report_begin (Report *report);

/* HEAD gets what goes ahead of all that was written so far.  */
void report_end (Report *report, FILE *head);

/* NAME could not be read.  FILE is its place in the evidence, or that of its
   archive, or else NO_FILE.  */
void report_error (Report *report, size_t file, const char *name,
                   const char *message);

/* FILE cannot be checked, which is an error unless all of it is waived.  */
void report_unchecked (Report *report, size_t file, const char *message);

/* TOTAL is 0 if it is not known.  */
void report_progress (Report *report, const char *activity, size_t done,
                      size_t total);

/* The exit status.  */
int report_status (const Report *report);
void report_free (Report *report);

const char *verdict_name (Verdict verdict);
size_t count_functions (const Totals *totals);

/* That of the function's exemption, or null.  */
const char *exemption_reason (const FunctionView *function);

/* "new" or "known", or null if it is waived or there is no baseline.  */
const char *baseline_state (const Report *report, const FindingView *finding);

/* The name of the rule that is broken in a patch site, or else null.  */
const char *broken_rule (const FindingView *finding);

/* Control characters are shown escaped.  */
void print_text (FILE *out, const char *text);

#endif
