/* SPDX-License-Identifier: GPL-3.0-or-later */
/* An object file in the form that the comparison needs: its sections with
   their relocations, its symbols, and what its record says of each byte.  */

#ifndef SESES_AS_VERIFY_IMAGE_H
#define SESES_AS_VERIFY_IMAGE_H

#include <stdint.h>

#include "as/run/object.h"

#define NO_SECTION SIZE_MAX

/* An offset in a section, or from a symbol that is in none.  */
struct place
{
  size_t section; /* An index in `sections', or NO_SECTION.  */
  int64_t offset;
  /* The symbol that a relocation names, or "" for a section.  */
  const char *symbol;
};

struct relocation
{
  int64_t offset;
  unsigned type;
  bool is_pc_relative;
  struct place target; /* The symbol plus the addend.  */
};

struct symbol
{
  const char *name;
  size_t index;
  size_t section;
  int64_t offset;
  int64_t size;
  unsigned char info, other; /* As in ELF.  */
};

/* What is known of a byte in a code section.  */
enum mark
{
  MARK_DATA = 1 << 0,
  MARK_OTHER_SIZE = 1 << 1, /* As after .code16 or .code32.  */
  MARK_UNREAD = 1 << 2,
  MARK_SITE = 1 << 3,
  MARK_ENTRY = 1 << 4,
  MARK_PADDING = 1 << 5,
  MARK_APART = 1 << 6
};

struct section
{
  const char *name;
  GElf_Shdr header;
  bool is_code;

  /* The contents, with zeros in each field that a relocation fills.  */
  unsigned char *bytes;
  int64_t size;
  unsigned char *marks; /* For code, one more than `size'.  */

  /* Both are in order of offset.  */
  struct relocation *relocations;
  size_t relocation_count;
  const struct symbol **labels;
  size_t label_count;
};

struct image
{
  bool is_64_bit;

  /* This leaves out the record, the list of padding and ELF's own tables, so
     that a section has the same index in both objects.  */
  struct section *sections;
  size_t section_count;

  struct symbol *symbols; /* In order of name.  */
  size_t symbol_count;
};

/* IMAGE points into OBJECT, which must stay open.  */
void load_image (struct image *image, const struct object *object);
void free_image (struct image *image);

/* The index of the first relocation of SECTION at or after OFFSET.  */
size_t first_relocation (const struct section *section, int64_t offset);

/* The number of relocations in the SIZE bytes at OFFSET.  */
size_t count_relocations (const struct section *section, int64_t offset,
                          int64_t size);

/* The little-endian number in the SIZE bytes at BYTES, with its sign.  */
int64_t signed_number (const unsigned char *bytes, unsigned size);

#endif
