/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Rids source text of its macros, repeats and conditions.  */

#ifndef SESES_AS_SOURCE_FLATTEN_H
#define SESES_AS_SOURCE_FLATTEN_H

#include "as/run/assembler.h"
#include "as/run/object.h"

/* Replace SOURCE, from which the assembler made ORIGINAL, with the statements
   that it assembled.  If those do not give the same object, return false and
   leave SOURCE as it is.  Its files must have been included.  */
bool flatten (const struct assembler *assembler, const struct object *original,
              struct text_buffer *source);

#endif
