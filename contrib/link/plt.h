/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The procedure linkage table (PLT), as a linker has written it.  */

#ifndef SESES_LINK_PLT_H
#define SESES_LINK_PLT_H

#include "link/output.h"

/* An entry of the PLT: the jump through one function's slot in the global
   offset table (GOT).  */
struct plt_entry
{
  Elf64_Addr address, slot;
  char *name;          /* Of the function; empty if no relocation names it.  */
  bool has_end_branch; /* It starts with endbr64.  */
  bool is_lazy;        /* The slot may be filled at the first call...  */
  unsigned relocation; /* ...by the PLT's relocation of this number.  */
};

struct stretch
{
  Elf64_Addr address;
  size_t size;
};

struct plt
{
  struct plt_entry *entries; /* In the order of their slots.  */
  size_t count, capacity;
  struct stretch *code; /* All that the hardened stubs take the place of.  */
  size_t code_count, code_capacity;
  Elf64_Addr got;
};

/* Read the PLT of OUTPUT, skipping our own stubs at OURS.  Return false if it
   has code of a form that is not known.  */
bool read_plt (struct plt *plt, const struct output *output,
               struct stretch ours);

/* Whether the two need the same stubs.  */
bool plts_match (const struct plt *a, const struct plt *b);

#endif
