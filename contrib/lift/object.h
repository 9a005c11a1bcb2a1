/* SPDX-License-Identifier: GPL-3.0-or-later */
/* An x86-64 object, with what is needed to turn it back into assembly.  */

#ifndef SESES_LIFT_OBJECT_H
#define SESES_LIFT_OBJECT_H

#include <libelf.h>
#include <stdbool.h>

/* What is known of a byte of a section, or of its end.  */
struct place
{
  const Elf64_Rela *relocation;
  char *frame_directives; /* Lines that describe the frame from here on.  */
  bool ends_frame;
  bool starts_instruction;
  bool is_named; /* Something refers to it, so it needs a label.  */
};

struct section
{
  const char *name;
  const Elf64_Shdr *header;
  const unsigned char
      *bytes;           /* Null for one that takes no room in the file. */
  struct place *places; /* Null for one that is left out.  */
};

struct object
{
  struct section *sections;
  size_t section_count;
  const Elf64_Sym *symbols;
  size_t symbol_count;
  const char *strings;
};

/* Each exits with an error at anything that it does not understand.  */
void read_object (struct object *object, const char *path);
struct place *place_at (const struct object *object, size_t section,
                        size_t offset);

static inline bool
is_code (const struct section *section)
{
  return section->places && section->header->sh_flags & SHF_EXECINSTR;
}

static inline const Elf64_Sym *
symbol_of (const struct object *object, const Elf64_Rela *relocation)
{
  return &object->symbols[ELF64_R_SYM (relocation->r_info)];
}

#endif
