/* SPDX-License-Identifier: GPL-3.0-or-later */
/* GCC prints the label of the number 7 as .L7.  */

#include "gcc/output/hints.h"

#include <stdlib.h>

int
compare_label_numbers (const void *left, const void *right)
{
  unsigned a = *(const unsigned *)left, b = *(const unsigned *)right;
  return (a > b) - (a < b);
}

void
hint_at_label (struct record_range *range,
               const struct function_plan *function, struct line line,
               struct text_buffer *out)
{
  const char *digits = after_word (line, ".L");
  if (!function->held_label_count || !digits || !is_digit (*digits))
    return;
  unsigned number = (unsigned)strtoul (digits, NULL, 10);
  if (bsearch (&number, function->held_labels, function->held_label_count,
               sizeof number, compare_label_numbers))
    record_place (range, SPAN_HELD_LABEL, out);
}

void
hint_at_piece (struct record_range *range, const struct piece *piece,
               struct text_buffer *out)
{
  if (piece->hint)
    {
      record_place (range, piece->hint, out);
      return;
    }
  struct text_buffer name = { 0 };
  buffer_printf (&name, ".L%u", piece->table_label);
  record_table_jump (range, &piece->table, buffer_slice (&name), out);
  buffer_free (&name);
}
