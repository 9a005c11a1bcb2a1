/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The sentences that the formats for people share.  Callers free them.  */

#ifndef CHECK_WORDING_H
#define CHECK_WORDING_H

#include "report/report.h"

const char *plural (size_t count);

/* True if nothing could be checked, so that the errors say it all.  */
bool has_only_errors (const Report *report);

bool is_in_library (const Evidence *evidence, const CheckedFile *file);

/* True if the report opens with a line for FILE.  */
bool has_answer (const Report *report, const CheckedFile *file);

/* The level of FILE, or what stands between it and a pass.  */
char *word_answer (const Report *report, const CheckedFile *file);

/* Such as "fail at level lvi".  */
char *word_verdict (const FunctionView *function);

/* The level that the files meet together, with each exemption, guess or
   unchecked library that qualifies it.  */
char *word_whole (const Report *report);

/* What the passes of OUTCOME had to guess, and how to avoid that; or null.  */
char *word_guesses (const Outcome *outcome);

/* Null without a baseline.  */
char *word_baseline (const Report *report);
char *word_counts (const Report *report);

#endif
