/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Fingerprints, which recognize a finding in a later build.  */

#ifndef CHECK_FINGERPRINT_H
#define CHECK_FINGERPRINT_H

#include "graph/program.h"

#define FINGERPRINT_DIGITS 32

/* The digits, a colon, and a number that tells apart findings with the same
   digits.  */
typedef struct
{
  char text[FINGERPRINT_DIGITS + sizeof ":4294967295"];
} Fingerprint;

/* Starts as all zero.  */
typedef struct
{
  void *given;    /* For tsearch: how often each has been given out.  */
  void *baseline; /* The same: whether each has been met.  */
  size_t baseline_count, met;
} Fingerprints;

/* PATH is that of the file, within its archive if it has one.  */
Fingerprint fingerprint_finding (Fingerprints *fingerprints, const char *path,
                                 const char *function, const Program *program,
                                 const Finding *finding);

/* That of the one finding of a file with no record.  */
Fingerprint fingerprint_file (Fingerprints *fingerprints, const char *path);

/* Takes the findings that are not waived from a report in JSON.  */
bool baseline_parse (Fingerprints *fingerprints, Contents contents,
                     Error *error);

/* True if the baseline has FINGERPRINT, which then counts as met.  */
bool meet_in_baseline (Fingerprints *fingerprints,
                       const Fingerprint *fingerprint);

void fingerprints_free (Fingerprints *fingerprints);

#endif
