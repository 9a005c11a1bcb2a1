/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The stages for code that is patched, in the order in which they run.  */

#ifndef CHECK_PATCH_H
#define CHECK_PATCH_H

#include "graph/program.h"

/* alternatives.c: finds the sites that have replacements, and keeps those from
   being taken for code of their own.  It needs only the functions.  */
void find_alternatives (Program *program);

/* sites.c: finds all other sites, and makes each branch to a thunk what it
   stands for.  It needs the instructions.  */
void find_patch_sites (Program *program);

/* variants.c: adds the forks and the nodes of the variants.  */
void add_variants (Program *program);

/* findings.c: reports the ways into a site that not all variants have, and
   gives each finding in a site its kind and its address.  */
void report_patch_sites (Program *program);

#endif
