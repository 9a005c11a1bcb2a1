/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the plugin can learn of the assembler that will get its output.  */

#ifndef SESES_GCC_GAPS_ASSEMBLER_H
#define SESES_GCC_GAPS_ASSEMBLER_H

#include "gcc/compat.h"

/* False for -E, -S, -M and -MM, and if no driver has started the compiler.  */
bool driver_runs_assembler ();

/* The first call starts a process to find out.  */
bool assembler_is_seses_as ();

/* The name of a source file that -Wa hands to the assembler ahead of GCC's
   output, as a new string, or null.  */
char *other_source_of_assembler ();

/* Let FRAGMENT be left to seses-as, which will treat its gaps as ACTION says.
 */
void allow_deferral (fragment *fragment, gap_action action);

#endif
