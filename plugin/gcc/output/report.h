/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Collects the unit's rows of the CSV report.  */

#ifndef SESES_GCC_OUTPUT_REPORT_H
#define SESES_GCC_OUTPUT_REPORT_H

#include "gcc/output/plans.h"

/* Add a row, if a report was asked for.  FILE may be null.  */
void add_report_row (const char *file, const char *name, const policy &policy,
                     const tally &tally);

/* The same for the function or variable DECL.  */
void add_symbol_row (tree decl, const function_plan &plan);

/* Append the rows to the user's file, unless the unit failed to compile.  */
void write_report ();

#endif
