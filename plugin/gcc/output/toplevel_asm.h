/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Hands the filter the asm statements that lie outside any function.  */

#ifndef SESES_GCC_OUTPUT_TOPLEVEL_ASM_H
#define SESES_GCC_OUTPUT_TOPLEVEL_ASM_H

#include "gcc/output/plans.h"

/* Put the filter's marks around each, just before GCC prints them.  */
void mark_toplevel_asm ();

/* Print TEXT, which is the plugin's own, hardened under POLICY.  */
void print_own_asm (const char *text, const policy &policy);

/* The filter's callbacks for these statements; see struct filter_host.  */
void add_toplevel_row (const piece *piece, const tally *tally);
void allow_toplevel_deferral (fragment *fragment, uint64_t origin);
void report_toplevel_gap (gap_kind kind, uint64_t origin,
                          const char *statement, const char *text,
                          size_t length);

#endif
