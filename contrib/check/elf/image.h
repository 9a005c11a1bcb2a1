/* SPDX-License-Identifier: GPL-3.0-or-later */
/* An ELF file as one address space.  A relocatable object is laid out and
   relocated in memory, so later stages treat it like a linked file.  */

#ifndef CHECK_IMAGE_H
#define CHECK_IMAGE_H

#include "elf/cursor.h"

#include <gelf.h>

#define GOT_SLOT_SIZE 8

typedef struct Section
{
  uint64_t address, size;
  const char *name;
  GElf_Shdr header;
  uint8_t *bytes;          /* Relocated; null until section_load.  */
  const uint8_t *original; /* As in the file.  */
  bool is_code;
  size_t code_offset; /* Bytes in the code sections before this one.  */
  const struct Section *twin; /* In a debug file, the image's own section.  */
} Section;

typedef struct
{
  uint64_t address;
  Section *section;
} MappedSection;

/* A symbol in a code section.  */
typedef struct
{
  uint64_t address, size;
  const char *name;
  unsigned char type, binding;
  bool is_exported; /* Other files can name it.  */
} Symbol;

/* A function in a section that is not executable.  */
typedef struct
{
  Symbol symbol;
  const Section *section;
} Misplaced;

/* A place that holds the address of code.  */
typedef struct
{
  uint64_t address, value;
} Pointer;

typedef struct Image
{
  Elf *elf;
  struct Image *debug;   /* Its separate debug file, or null.  */
  unsigned type;         /* ET_REL, ET_EXEC or ET_DYN.  */
  bool long_mode;        /* True of x32 too.  */
  unsigned pointer_size; /* 4 for x32.  */
  uint64_t entry;
  uint64_t got;        /* The base of @GOTOFF.  */
  uint64_t external;   /* Where the undefined symbols are taken to lie.  */
  size_t symbol_table; /* The section that lists those, or 0.  */
  Section object_got;  /* Made up for an object: a slot for each symbol.  */
  bool has_all_relocations; /* An object, or linked with --emit-relocs.  */
  bool has_text_relocations;
  size_t code_size;
  size_t extended_indices;       /* The SHT_SYMTAB_SHNDX section, or 0.  */
  VECTOR (Section) sections;     /* By ELF index.  */
  VECTOR (MappedSection) mapped; /* By address.  */
  VECTOR (Symbol) symbols;       /* By address.  */
  VECTOR (Symbol) imports;       /* The undefined ones.  */
  /* The imports whose address is stored in a pointer.  */
  VECTOR (uint64_t) held_imports;
  VECTOR (Misplaced) misplaced; /* Functions outside the code, by address.  */
  /* The addresses of code that relocations produce, sorted by their place.
     `pointers' are absolute.  `distances' are relative, and their value
     assumes that they count from their own place.  That is wrong for a jump
     table, whose entries count from the table's start.  */
  VECTOR (Pointer) pointers, distances;
  /* Fields in an object's code that the linker has yet to fill in.  */
  VECTOR (uint64_t) open_fields;
  VECTOR (uint64_t) data_starts; /* Where an object of data begins or ends.  */
  /* The symbols of no type in the data of a linked file, such as a
     linker script puts around a table.  Sorted.  */
  VECTOR (uint64_t) marks;
  /* The start and end of a kernel's table of alternatives.  */
  uint64_t alternatives, alternatives_end;
} Image;

Cursor section_cursor (const Section *section);
Elf_Data *section_data (const Image *image, size_t index);

const Section *section_at (const Image *image, uint64_t address);
const Section *code_section_at (const Image *image, uint64_t address);

/* From ADDRESS to the end of its section; overrun if there is none.  */
Cursor cursor_at (const Image *image, uint64_t address);

/* ADDRESS cut to the width of the address space.  */
uint64_t wrap_address (const Image *image, uint64_t address);

/* ADDRESS as objdump shows it: in an object, the offset in SECTION.  */
uint64_t shown_address (const Image *image, const Section *section,
                        uint64_t address);

/* True if a relocation puts VALUE, an address of code, into the SIZE bytes at
   ADDRESS.  */
bool holds_pointer (const Image *image, uint64_t address, unsigned size,
                    uint64_t value);

/* True if a relocation puts any address of code there, in any form.  */
bool holds_relocation (const Image *image, uint64_t address, uint64_t end);

/* True if the linker has yet to fill in a field of the code there.  */
bool awaits_relocation (const Image *image, uint64_t address, uint64_t end);

/* True of code, and of the usual data sections of a compiler, such as .rodata.
   Those seldom hold the address of a label, unlike a kernel's special
   tables.  */
bool is_ordinary (const Section *section);

bool is_plt (const Section *section);

/* Unwind tables hold addresses of code only to describe that code.  The
   exception is landing pads, which elf/unwind.c reads.  */
bool is_unwind_table (const Section *section);

/* The large code model finds the GOT from the address of a label in the
   prologue, which nothing jumps to.  True if ADDRESS is such a label.  */
bool is_got_anchor (const Image *image, uint64_t address);

#endif
