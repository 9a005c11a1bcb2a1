/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Names for the report.  Callers free the strings.  */

#ifndef CHECK_NAMES_H
#define CHECK_NAMES_H

#include "graph/program.h"

/* A copy of NAME if it is not mangled.  */
char *demangle (const char *name, bool with_parameters);

/* Demangled.  Code with no symbol is named by its distance from the function
 * before it, or from the start of its section.  */
char *function_name (const Program *program, const Function *function);

/* The symbol at ADDRESS, or else the distance from the start of its function.
 */
char *site_name (const Program *program, uint64_t address);

/* The end of FUNCTION less its padding, which depends on what comes next.  */
uint64_t end_of_code (const Program *program, const Function *function);

#endif
