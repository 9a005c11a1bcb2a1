/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The current function as the machine will see it: instructions in layout
   order, each with its facts.  */

#ifndef SESES_GCC_RTL_LISTING_H
#define SESES_GCC_RTL_LISTING_H

#include "gcc/compat.h"

enum entry_kind
{
  ENTRY_INSN,
  ENTRY_DESCRIBED_ASM, /* One instruction of a simple asm statement.  */
  ENTRY_OPAQUE_ASM,    /* Left to the filter.  */
  ENTRY_MCOUNT,
  ENTRY_START, /* Where a poison level picks up the poison.  */
  ENTRY_END    /* The end of the hot or the cold part.  */
};

/* Where an instruction stands in the insn stream.  */
struct listing_entry
{
  entry_kind kind;
  rtx_insn *lead;  /* Its first label, or else `first'.  */
  rtx_insn *first; /* Null at the end of the function.  */
  rtx_insn *last; /* Differs where a prefix is an asm statement of its own.  */
  bool is_cold;

  /* For an opaque asm: see `runs_straight' in struct asm_description.  */
  bool runs_straight;

  /* Which of the poison's two registers the text of an asm mentions.  */
  cell_set named_in_text;
};

/* Asm statements that hold only a prefix for the jump at index `jump'.  They
   get no entry, because the jump must stay an entry of its own to keep its
   edges.  */
struct jump_prefix
{
  rtx_insn *first;
  rtx_insn *last;
  size_t jump;
};

struct listing
{
  auto_vec<insn_facts> facts;
  auto_vec<listing_entry> entries;
  auto_vec<jump_prefix> jump_prefixes;
  auto_vec<unsigned> index_of_label; /* By uid, counted from 1.  */
  bool has_entered_labels = false;   /* Such as landing pads.  */

  /* These two have one element for each entry, or none if the function keeps
     no poison.  `spare' is the registers that are free ahead of the entry.  */
  auto_vec<poison_facts> poison;
  auto_vec<cell_set> spare;
  bool has_ones_register = false;
};

/* The registers that a tag or its check may overwrite ahead of the entry at
   INDEX.  If no other is free, %r10 serves: a call destroys its ones anyway,
   and a check sets them again.  */
inline cell_set
scratch_at (const listing &listing, size_t index)
{
  return listing.spare[index] || !listing.has_ones_register
             ? listing.spare[index]
             : CELL_BIT (ONES_REGISTER);
}

/* The index of the instruction at LABEL, or NO_TARGET if it labels data.  */
size_t index_at (const listing &listing, const rtx_insn *label);

/* The code that is linked ahead of a cold part may fall into it, so the part's
   first block needs a fence.  If that block may run often after all, put a
   trap ahead of it instead.  */
void shield_cold_part ();

void list_function (listing &listing);

/* LISTING in the form that the core takes.  */
code code_of (const listing &listing);

#endif
