/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Expands the macros, repeats and conditions in source text.  */

#ifndef SESES_AS_SOURCE_FLATTEN_H
#define SESES_AS_SOURCE_FLATTEN_H

#include "as/run/assembler.h"
#include "as/run/object.h"

/* Replace SOURCE with the statements that the assembler really assembled when
   it made ORIGINAL.  If those do not give the same object, return false and
   leave SOURCE as it is.  Call inline_includes first.  */
bool flatten (const struct assembler *assembler, const struct object *original,
              struct text_buffer *source);

#endif
