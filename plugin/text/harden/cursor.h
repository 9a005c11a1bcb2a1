/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A place in a listing where text is being added.  */

#ifndef SESES_TEXT_HARDEN_CURSOR_H
#define SESES_TEXT_HARDEN_CURSOR_H

#include "text/listing/edits.h"

/* A label of our own.  */
struct own_label
{
  unsigned long number;
  bool is_numeric; /* So that a repeated block may define it again.  */
};

/* The stub that stands directly ahead of an item, if it has one.  */
struct stub_label
{
  bool exists;
  size_t branch; /* That jumps to it.  */
  struct own_label label;
};

struct emitter
{
  const struct listing *listing;
  struct edit *edits;
  struct tally *tally; /* For the fences that placement does not know of.  */
  bool keeps_lines;

  /* These count from the start of the part, and so do the targets in INSNS. */
  const struct item *items;
  const struct insn_facts *insns;
  const struct placement *placements;
  struct stub_label *stubs;
  size_t count;
};

struct cursor
{
  const struct emitter *emitter;
  struct text_buffer *out;
  struct dialect dialect;
  bool is_in_block;
};

/* A cursor that writes ahead of the statement SLOT.  */
struct cursor cursor_at (const struct emitter *emitter, size_t slot);

/* A cursor that writes in the place of the last statement of ITEM.  */
struct cursor cursor_in_place_of (const struct emitter *emitter,
                                  const struct item *item);

/* The last statement of ITEM up to its operand.  */
struct slice ahead_of_operand (const struct emitter *emitter,
                               const struct item *item);

/* Write a fence, unless REASON is FENCE_NONE.  */
void write_fence (const struct cursor *cursor, enum fence_reason reason);

/* Write what goes ahead of a `ret': the touch of its address, and a fence.  */
void write_return_guards (const struct cursor *cursor);

#endif
