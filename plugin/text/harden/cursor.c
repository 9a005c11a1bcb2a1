/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finds the edit that a cursor writes to.  */

#include "text/harden/cursor.h"

struct cursor
cursor_at (const struct emitter *emitter, size_t slot)
{
  const struct listed_statement *statement
      = &emitter->listing->statements[slot];
  struct cursor cursor = { emitter, &emitter->edits[slot].lines,
                           statement->dialect, statement->depth > 0 };
  cursor.dialect.verbose &= !emitter->keeps_lines;
  return cursor;
}

struct cursor
cursor_in_place_of (const struct emitter *emitter, const struct item *item)
{
  emitter->edits[item->end - 1].drops_statement = true;
  return cursor_at (emitter, item->end - 1);
}

struct slice
ahead_of_operand (const struct emitter *emitter, const struct item *item)
{
  return slice_between (
      emitter->listing->statements[item->end - 1].source.text.start,
      item->instruction.operand.start);
}

void
write_fence (const struct cursor *cursor, enum fence_reason reason)
{
  if (reason == FENCE_NONE)
    return;
  buffer_puts (cursor->out, "\t");
  spell_fence (cursor->out, &cursor->dialect, reason);
  buffer_puts (cursor->out, "\n");
}

void
write_return_guards (const struct cursor *cursor)
{
  buffer_puts (cursor->out, "\t");
  spell_return_touch (cursor->out, &cursor->dialect);
  buffer_puts (cursor->out, "\n");
  write_fence (cursor, FENCE_RETURN);
}
