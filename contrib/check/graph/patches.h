/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Code that a kernel rewrites as it boots or runs.  patch/ fills this in.

   The code at a site has variants: the original, and each that a table allows.
   In the graph a site begins with a fork, a node with no instruction and an
   edge to each variant.  */

#ifndef CHECK_PATCHES_H
#define CHECK_PATCHES_H

#include "elf/record.h"
#include "elf/symtab.h"

typedef enum
{
  VARIANT_ORIGINAL, /* It only marks the site.  */
  VARIANT_REPLACEMENT,
  VARIANT_NOPS,
  VARIANT_JUMP,
  VARIANT_CALL, /* A direct one, to any function.  */
  VARIANT_RETURN,
  VARIANT_UNREADABLE
} VariantKind;

typedef struct
{
  uint64_t address, end; /* Of the site.  */
  VariantKind kind;
  uint64_t other, other_end; /* The replacement, or the target of the jump.  */
} Variant;

/* Extra data for a node that patch/ has added, since such a node cannot be
   found by its address.  The nodes of a replacement keep the replacement's
   addresses, but belong to the function that holds the site.  */
typedef struct
{
  uint64_t site;
  uint32_t next, target; /* Within a replacement, or zero.  */
  uint32_t sibling;      /* The next node to visit at this site.  */
  uint32_t original;     /* For a fork, the instruction that the file has.  */
} PatchNode;

typedef struct
{
  uint64_t address;
  /* The register that it jumps through, or OPERAND_NONE for a return
     thunk.  */
  unsigned regno;
  bool is_external;
} Thunk;

typedef struct
{
  VECTOR (Variant) variants; /* By address.  */
  /* The fields of the tables, by address.  They name code, but nothing jumps
     through them.  */
  VECTOR (Span) fields;
  size_t sorted_variants, sorted_fields; /* While tables are being found.  */
  VECTOR (Thunk) thunks;                 /* By address.  */
  bool lists_thunk_branches;
  VECTOR (PatchNode) nodes;
  uint32_t first_node; /* The number of the first of those.  */
  size_t site_count, thunk_branch_count;
  uint64_t return_thunk; /* Zero if the file names none.  */
} Patches;

#endif
