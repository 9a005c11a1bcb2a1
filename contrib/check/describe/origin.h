/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Which source or object file a function came from.  */

#ifndef CHECK_ORIGIN_H
#define CHECK_ORIGIN_H

#include "describe/lines.h"
#include "describe/names.h"
#include "describe/symbols.h"

/* Returns null unless the file shows that all the code of FUNCTION has one
   origin.  The caller frees the result.  */
char *origin_of (Program *program, Symbols *symbols, SourceLines *lines,
                 const Function *function);

#endif
