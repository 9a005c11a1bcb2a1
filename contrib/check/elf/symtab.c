/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reads symbols with libelf, and gives each undefined one an address.  */

#include "elf/symtab.h"

#include <limits.h>

size_t
find_symtab (const Image *image)
{
  for (size_t i = 1; i < image->sections.count; i++)
    if (image->sections.items[i].header.sh_type == SHT_SYMTAB)
      return i;
  return 0;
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
