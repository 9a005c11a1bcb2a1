/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the filter can tell from one line of GCC's output, without the lexer.
 */

#ifndef SESES_GCC_OUTPUT_LINE_H
#define SESES_GCC_OUTPUT_LINE_H

#include <string.h>

#include "gcc/output/filter.h"

struct line
{
  const char *text; /* With its newline.  */
  size_t length;
};

/* What the last .type directive has announced.  */
enum expectation
{
  EXPECT_NOTHING,
  EXPECT_FUNCTION_LABEL,
  EXPECT_VARIABLE_LABEL,
  EXPECT_VARIABLE_DATA
};

/* What follows WORD in LINE, if LINE starts with it after its indentation.  */
static inline const char *
after_word (struct line line, const char *word)
{
  size_t indent = line.text[0] == '\t';
  size_t length = strlen (word);
  return line.length - indent >= length
                 && memcmp (line.text + indent, word, length) == 0
             ? line.text + indent + length
             : NULL;
}

/* The line that starts at TEXT, and ends at END if not before.  */
struct line line_at (const char *text, const char *end);

/* What LINE, a .type directive, announces.  */
enum expectation expectation_of_type (struct line line);

/* Whether the instruction on LINE does something that the facts of INSN left
   out, or is not the call that they describe.  This is a second line of
   defence against wrong facts, so a needless `true' does no harm.  */
bool contradicts_facts (struct line line, const struct piece *insn);

#endif
