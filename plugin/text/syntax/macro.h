/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Expands the macros of asm statements, so that each use is hardened where it
   stands and in the mode that holds there.

   No assembler can be asked from within GCC.  So conditions are left for the
   assembler to decide, and a use whose expansion is in any doubt is left as it
   is, to be reported.  */

#ifndef SESES_TEXT_SYNTAX_MACRO_H
#define SESES_TEXT_SYNTAX_MACRO_H

#include "support/names.h"
#include "text/syntax/lexer.h"

struct macro;

struct macros
{
  struct macro **all;
  size_t count, capacity;
  struct name_table by_name;
  unsigned long expansions;
  bool is_alternate; /* .altmacro holds.  */
};

/* Learn the macros that TEXT defines, whose comments are blank.  If it uses
   any, append to OUT the same lines with those expanded and return true.  */
bool expand_macros (struct macros *macros, const struct name_table *directives,
                    struct slice text, struct text_buffer *out);

/* Whether STATEMENT uses a macro, and whether it may be a use that
   expand_macros had to leave.  */
bool uses_macro (const struct macros *macros,
                 const struct statement *statement);
bool is_unexpanded_use (const struct macros *macros,
                        const struct statement *statement);

void macros_free (struct macros *macros);

#endif
