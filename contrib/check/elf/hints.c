/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reads the hints of the record, and looks them up.  */

#include "elf/hints.h"

#include <stdlib.h>

/* A label at the very end says nothing of the code behind the range.  */
void
add_hint (Hints *hints, unsigned kind, uint64_t address, uint64_t end)
{
  if (kind == SPAN_TAIL_CALL)
    PUSH (hints->tail_calls, address);
  else if (kind == SPAN_NO_RETURN)
    PUSH (hints->last_calls, address);
  else if (address < end && kind == SPAN_ROUTINE)
    PUSH (hints->routines, address);
  else if (address < end)
    PUSH (hints->labels, address);
}

bool
read_table_jumps (Hints *hints, uint64_t start, uint64_t size,
                  unsigned address_size, Cursor rows)
{
  while (rows.left)
    {
      uint64_t offset = read_unsigned (&rows, 4);
      TableJump jump = { .end = start + offset };
      jump.count = read_unsigned (&rows, 4);
      jump.width = read_unsigned (&rows, 1);
      jump.form = read_unsigned (&rows, 1);
      jump.table = read_unsigned (&rows, address_size);
      if (rows.overrun || offset > size || jump.form >= TABLE_FORMS
          || !jump.width || jump.width > 8)
        return false;
      PUSH (hints->table_jumps, jump);
    }
  return true;
}

void
sort_hints (Hints *hints)
{
  SORT (hints->labels);
  SORT (hints->routines);
  SORT (hints->tail_calls);
  SORT (hints->last_calls);
}

void
hints_free (Hints *hints)
{
  free (hints->labels.items);
  free (hints->routines.items);
  free (hints->tail_calls.items);
  free (hints->last_calls.items);
  free (hints->table_jumps.items);
}

bool
states_label (const Hints *hints, uint64_t address)
{
  return HAS_ADDRESS (hints->labels, address);
}

/* A trap of one byte may lie between.  */
bool
states_tail_call (const Hints *hints, uint64_t end)
{
  return HAS_ADDRESS (hints->tail_calls, end)
         || HAS_ADDRESS (hints->tail_calls, end + 1);
}

bool
states_no_return (const Hints *hints, uint64_t end)
{
  return HAS_ADDRESS (hints->last_calls, end);
}
