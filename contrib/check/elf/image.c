/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Answers what lies at an address of an image, and what its symbols stand
   for.  */

#include "elf/image.h"

#include <endian.h>
#include <limits.h>
#include <string.h>

#define ANCHOR_REACH 256

Elf_Data *
section_data (const Image *image, size_t index)
{
  return elf_getdata (elf_getscn (image->elf, index), NULL);
}

size_t
count_symbols (const Image *image, size_t table)
{
  const GElf_Shdr *header = &image->sections.items[table].header;
  return table ? header->sh_size
                     / gelf_fsize (image->elf, ELF_T_SYM, 1, EV_CURRENT)
               : 0;
}

bool
read_symbol (const Image *image, size_t table, size_t index, GElf_Sym *symbol,
             const Section **home)
{
  Elf_Data *extended = NULL;
  if (image->extended_indices
      && image->sections.items[image->extended_indices].header.sh_link
             == table)
    extended = section_data (image, image->extended_indices);
  Elf32_Word section = 0;
  if (index > INT_MAX
      || !gelf_getsymshndx (section_data (image, table), extended, index,
                            symbol, &section))
    return false;
  if (symbol->st_shndx != SHN_XINDEX)
    section = symbol->st_shndx < SHN_LORESERVE ? symbol->st_shndx : SHN_UNDEF;
  if (section >= image->sections.count)
    return false;

  *home = section == SHN_UNDEF ? NULL : &image->sections.items[section];
  if (symbol->st_shndx == SHN_ABS)
    return true;
  if (!*home
      || (image->type == ET_REL && (*home)->header.sh_flags & SHF_ALLOC
          && !(*home)->size))
    symbol->st_value = image->external + index * EXTERNAL_STRIDE;
  else if (image->type == ET_REL)
    symbol->st_value += (*home)->address;
  return true;
}

Cursor
section_cursor (const Section *section)
{
  return (Cursor){ section->bytes, section->size, section->address, false };
}

const Section *
section_at (const Image *image, uint64_t address)
{
  size_t count = COUNT_UP_TO (image->mapped, address);
  if (count == 0)
    return NULL;
  const Section *section = image->mapped.items[count - 1].section;
  return address - section->address < section->size ? section : NULL;
}

const Section *
code_section_at (const Image *image, uint64_t address)
{
  const Section *section = section_at (image, address);
  return section && section->is_code ? section : NULL;
}

Cursor
cursor_at (const Image *image, uint64_t address)
{
  const Section *section = section_at (image, address);
  if (!section)
    return (Cursor){ .overrun = true };
  Cursor cursor = section_cursor (section);
  read_block (&cursor, address - section->address);
  return cursor;
}

uint64_t
wrap_address (const Image *image, uint64_t address)
{
  return image->pointer_size == 4 ? (uint32_t)address : address;
}

uint64_t
shown_address (const Image *image, const Section *section, uint64_t address)
{
  return image->type == ET_REL ? address - section->address : address;
}

/* The index of the symbol that is taken to lie at ADDRESS, or 0.  */
static size_t
external_index (const Image *image, uint64_t address)
{
  uint64_t offset = address - image->external;
  return offset % EXTERNAL_STRIDE == 0
                 && offset / EXTERNAL_STRIDE
                        < count_symbols (image, image->symbol_table)
             ? offset / EXTERNAL_STRIDE
             : 0;
}

bool
is_external (const Image *image, uint64_t address)
{
  /* The linker resolves an undefined weak symbol to zero.  */
  return (external_index (image, address)
          || (address == 0 && image->type != ET_REL))
         && !code_section_at (image, address);
}

const char *
external_name (const Image *image, uint64_t address)
{
  size_t table = image->symbol_table, index = external_index (image, address);
  GElf_Sym symbol;
  const Section *home;
  if (!index || !read_symbol (image, table, index, &symbol, &home) || home)
    return NULL;
  return elf_strptr (image->elf, image->sections.items[table].header.sh_link,
                     symbol.st_name);
}

bool
holds_pointer (const Image *image, uint64_t address, unsigned size,
               uint64_t value)
{
  const Pointer *pointers = image->pointers.items;
  for (size_t i = COUNT_UP_TO (image->pointers, address + size - 1);
       i && pointers[i - 1].address >= address; i--)
    if (pointers[i - 1].value == value)
      return true;
  return false;
}

bool
is_ordinary (const Section *section)
{
  static const char *const prefixes[]
      = { ".rodata", ".data", ".lrodata", ".ldata", ".tdata", ".got" };
  for (size_t i = 0; i < COUNT_OF (prefixes); i++)
    if (starts_with (section->name, prefixes[i]))
      return true;
  /* Kernels sort theirs by lifetime, as in .init.data.  */
  const char *suffix = strrchr (section->name, '.');
  return section->is_code
         || (suffix
             && (!strcmp (suffix, ".data") || !strcmp (suffix, ".rodata")));
}

bool
is_plt (const Section *section)
{
  return starts_with (section->name, ".plt")
         || strcmp (section->name, ".iplt") == 0;
}

bool
is_unwind_table (const Section *section)
{
  return starts_with (section->name, ".eh_frame")
         || starts_with (section->name, ".gcc_except_table")
         || starts_with (section->name, ".sframe")
         || starts_with (section->name, ".orc_");
}

static bool
has_place_in (const Pointer *pointers, size_t count, uint64_t address,
              uint64_t end)
{
  size_t below = count_up_to (pointers, count, sizeof *pointers, end - 1);
  return below && pointers[below - 1].address >= address;
}

bool
holds_relocation (const Image *image, uint64_t address, uint64_t end)
{
  return has_place_in (image->pointers.items, image->pointers.count, address,
                       end)
         || has_place_in (image->distances.items, image->distances.count,
                          address, end);
}

bool
awaits_relocation (const Image *image, uint64_t address, uint64_t end)
{
  size_t below = COUNT_UP_TO (image->open_fields, end - 1);
  return below && image->open_fields.items[below - 1] >= address;
}

bool
is_got_anchor (const Image *image, uint64_t address)
{
  /* A movabs nearby holds the distance.  */
  Cursor code = cursor_at (image, address);
  uint64_t distance = htole64 (image->got - address);
  return code.left
         && memmem (code.bytes,
                    code.left < ANCHOR_REACH ? code.left : ANCHOR_REACH,
                    &distance, sizeof distance);
}

size_t
find_symtab (const Image *image)
{
  for (size_t i = 1; i < image->sections.count; i++)
    if (image->sections.items[i].header.sh_type == SHT_SYMTAB)
      return i;
  return 0;
}
