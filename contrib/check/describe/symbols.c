/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Sorts all symbols and relocations of a file by address, to look them up.  */

#include "describe/symbols.h"

#include "elf/symtab.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static const char *
name_of (const Image *image, size_t table, const GElf_Sym *symbol)
{
  const char *name
      = elf_strptr (image->elf, image->sections.items[table].header.sh_link,
                    symbol->st_name);
  return name && *name && !starts_with (name, ".L")
                 && GELF_ST_TYPE (symbol->st_info) != STT_SECTION
             ? name
             : NULL;
}

/* An object's .bss has no place in the image.  Here each such section gets one
   far above it, so that its variables can be told apart.  */
static bool
read_placed (const Image *image, size_t table, size_t index, GElf_Sym *symbol,
             const Section **home)
{
  if (!read_symbol (image, table, index, symbol, home))
    return false;
  if (image->type == ET_REL && *home && !(*home)->bytes
      && gelf_getsym (section_data (image, table), index, symbol))
    symbol->st_value += (uint64_t)(*home - image->sections.items) << 40;
  return true;
}

static bool
is_linked_by_gold (const Image *image)
{
  FOR_EACH (section, image->sections)
    if (strcmp (section->name, ".note.gnu.gold-version") == 0)
      return true;
  return false;
}

/* A file's local symbols follow the STT_FILE symbol that names it.  Those that
   only the linker made local may follow any: they are hidden, or with gold
   they trail the last file.  */
static void
read_table (Symbols *symbols, const Image *image, size_t table)
{
  const char *source = NULL;
  size_t before_last_file = symbols->sources.count;
  GElf_Sym symbol;
  const Section *home;
  for (size_t i = 1; read_placed (image, table, i, &symbol, &home); i++)
    {
      const char *name = name_of (image, table, &symbol);
      home = home && home->twin ? home->twin : home;
      unsigned type = GELF_ST_TYPE (symbol.st_info);
      if (type == STT_FILE)
        {
          /* Link-time optimization calls its output <artificial>.  */
          symbols->last_source = source = name && *name != '<' ? name : NULL;
          symbols->source_count++;
          before_last_file = symbols->sources.count;
        }
      if (!name || !home || !(home->header.sh_flags & SHF_ALLOC)
          || type == STT_TLS)
        continue;
      if (symbol.st_size || home->is_code)
        PUSH (symbols->labels,
              (Label){ symbol.st_value, symbol.st_size, name });
      if (source && home->is_code && GELF_ST_BIND (symbol.st_info) == STB_LOCAL
          && GELF_ST_VISIBILITY (symbol.st_other) == STV_DEFAULT)
        PUSH (symbols->sources, (Label){ symbol.st_value, 0, source });
    }
  if (is_linked_by_gold (image))
    symbols->sources.count = before_last_file;
}

/* Of several names for one address, keep the same in any order of linking.  */
static void
drop_aliases (Symbols *symbols)
{
  size_t kept = 0;
  FOR_EACH (label, symbols->labels)
    {
      Label *last = kept ? &symbols->labels.items[kept - 1] : NULL;
      if (!last || last->address != label->address)
        symbols->labels.items[kept++] = *label;
      else if (label->size != last->size
                   ? label->size > last->size
                   : strcmp (label->name, last->name) < 0)
        *last = *label;
    }
  symbols->labels.count = kept;
}

static bool
read_relocation (Elf_Data *data, bool has_addend, int index, GElf_Rela *entry)
{
  if (has_addend)
    return gelf_getrela (data, index, entry);
  GElf_Rel plain;
  if (!gelf_getrel (data, index, &plain))
    return false;
  *entry = (GElf_Rela){ plain.r_offset, plain.r_info, 0 };
  return true;
}

/* Those of an object's code, and the dynamic ones of a linked file.  */
static void
read_relocations (Symbols *symbols, size_t table)
{
  const Image *image = symbols->image;
  const GElf_Shdr *header = &image->sections.items[table].header;
  uint64_t base = 0;
  if (image->type == ET_REL)
    {
      if (header->sh_info >= image->sections.count
          || !image->sections.items[header->sh_info].is_code)
        return;
      base = image->sections.items[header->sh_info].address;
    }
  else if (!(header->sh_flags & SHF_ALLOC))
    return;

  Elf_Data *data = section_data (image, table);
  bool has_addend = header->sh_type == SHT_RELA;
  GElf_Rela entry;
  for (int i = 0; i < INT_MAX && read_relocation (data, has_addend, i, &entry);
       i++)
    {
      GElf_Sym symbol;
      const Section *home;
      if (GELF_R_SYM (entry.r_info)
          && read_placed (image, header->sh_link, GELF_R_SYM (entry.r_info),
                          &symbol, &home))
        PUSH (symbols->relocations,
              (Relocation){ base + entry.r_offset,
                            name_of (image, header->sh_link, &symbol),
                            symbol.st_value, entry.r_addend, has_addend });
    }
}

static void
read_all (Symbols *symbols)
{
  if (symbols->is_read)
    return;
  symbols->is_read = true;
  /* Even strip -g removes the symbols that name the sources.  */
  const Image *debug = symbols->image->debug;
  size_t full_table = debug && debug->type != ET_REL ? find_symtab (debug) : 0;
  if (full_table)
    read_table (symbols, debug, full_table);
  for (size_t i = 0; i < symbols->image->sections.count; i++)
    {
      unsigned type = symbols->image->sections.items[i].header.sh_type;
      if ((type == SHT_SYMTAB && !full_table) || type == SHT_DYNSYM)
        read_table (symbols, symbols->image, i);
      else if (type == SHT_RELA || type == SHT_REL)
        read_relocations (symbols, i);
    }
  SORT (symbols->labels);
  SORT (symbols->sources);
  SORT (symbols->relocations);
  drop_aliases (symbols);
}

const Label *
label_around (Symbols *symbols, uint64_t address)
{
  read_all (symbols);
  size_t count = COUNT_UP_TO (symbols->labels, address);
  const Label *label = count ? &symbols->labels.items[count - 1] : NULL;
  return label
                 && (address == label->address
                     || address - label->address < label->size)
             ? label
             : NULL;
}

const Relocation *
relocation_at (Symbols *symbols, uint64_t address)
{
  read_all (symbols);
  size_t count = COUNT_UP_TO (symbols->relocations, address);
  return count && symbols->relocations.items[count - 1].address == address
             ? &symbols->relocations.items[count - 1]
             : NULL;
}

const char *
source_of_symbol_at (Symbols *symbols, uint64_t address)
{
  read_all (symbols);
  size_t count = COUNT_UP_TO (symbols->sources, address);
  return count && symbols->sources.items[count - 1].address == address
             ? symbols->sources.items[count - 1].name
             : NULL;
}

const char *
only_source (Symbols *symbols)
{
  read_all (symbols);
  return symbols->image->type == ET_REL && symbols->source_count == 1
             ? symbols->last_source
             : NULL;
}

void
symbols_free (Symbols *symbols)
{
  free (symbols->labels.items);
  free (symbols->sources.items);
  free (symbols->relocations.items);
}
