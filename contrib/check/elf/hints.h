/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the record states of control flow.  A hint may add targets, or choose
   among the readings that the file allows.  It never takes away a target that
   the code or a relocation shows.  */

#ifndef CHECK_HINTS_H
#define CHECK_HINTS_H

#include "elf/cursor.h"

enum
{
  SPAN_HELD_LABEL = 136,
  SPAN_ROUTINE,
  SPAN_TAIL_CALL,
  SPAN_NO_RETURN,
  SPAN_LABELS_IN_DOUBT
};

/* What each entry of a table is added to.  */
typedef enum
{
  TABLE_OF_ADDRESSES,
  TABLE_FROM_START,
  TABLE_FROM_GOT,
  TABLE_FORMS
} TableForm;

typedef struct
{
  uint64_t end; /* The end of the jump, or of the trap behind it.  */
  uint64_t table;
  uint32_t count;
  uint8_t width;
  TableForm form;
} TableJump;

/* The addresses are sorted once sort_hints has run.  */
typedef struct
{
  VECTOR (uint64_t) labels, routines;
  /* The end of each such instruction.  */
  VECTOR (uint64_t) tail_calls, last_calls;
  VECTOR (TableJump) table_jumps;
} Hints;

/* Takes an empty span of one of the first four kinds above.  END is that of
   its range.  */
void add_hint (Hints *hints, unsigned kind, uint64_t address, uint64_t end);

/* Reads the ROWS of the property hint-tables, for the range of SIZE bytes at
   START.  False if they are damaged.  */
bool read_table_jumps (Hints *hints, uint64_t start, uint64_t size,
                       unsigned address_size, Cursor rows);
void sort_hints (Hints *hints);
void hints_free (Hints *hints);

bool states_label (const Hints *hints, uint64_t address);

/* These take the end of an instruction.  */
bool states_tail_call (const Hints *hints, uint64_t end);
bool states_no_return (const Hints *hints, uint64_t end);

#endif
