/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Opens an ELF file, gives its sections their addresses, and reads the symbols
   that lie in code.  */

#include "elf/load.h"

#include "elf/sections.h"
#include "elf/symtab.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>

/* Objects are laid out from an address that fits a signed 32-bit relocation
   and is unlike the constants in programs.  */
#define OBJECT_BASE UINT64_C (0x13570000)
#define OBJECT_LIMIT UINT64_C (0x7f000000)
#define SECTION_GAP 64
#define EXTERNAL_GAP 0x20000

#define EXTERNAL_BASE_32 UINT64_C (0xf7000000)
#define EXTERNAL_BASE_64 (UINT64_C (1) << 62)

bool
check_magic (const char *bytes, size_t size, Error *error)
{
  if (size == 0)
    return fail (error, "the file is empty");
  if (size >= 4 && memcmp (bytes, "BC\xc0\xde", 4) == 0)
    return fail (error, "holds only LLVM bitcode for LTO and no machine "
                        "code; check the linked file");
  if (size >= SELFMAG && memcmp (bytes, ELFMAG, SELFMAG) == 0)
    return true;
  if (memmem (bytes, size, "GROUP (", 7) || memmem (bytes, size, "INPUT(", 6))
    return fail (
        error,
        "not an ELF file but a linker script; check the files that it names");
  return fail (error, "not an ELF file or an archive");
}

/* What is read here lies at the same place in both sizes of header.  */
bool
is_foreign (const char *bytes, size_t size, Error *error)
{
  Elf32_Ehdr header;
  if (size < sizeof header || memcmp (bytes, ELFMAG, SELFMAG) != 0)
    return false;
  memcpy (&header, bytes, sizeof header);
  bool is_big_endian = header.e_ident[EI_DATA] == ELFDATA2MSB;
  unsigned machine = is_big_endian ? be16toh (header.e_machine)
                                   : le16toh (header.e_machine);
  if ((machine == EM_X86_64 || machine == EM_386) && !is_big_endian)
    return false;
  fail (error,
        "built for another architecture (ELF machine %u); only x86-64 and "
        "i386 can be checked",
        machine);
  return true;
}

static bool
read_header (Image *image, Error *error)
{
  GElf_Ehdr header;
  if (!image->elf || !gelf_getehdr (image->elf, &header))
    return damaged_elf (error, "cannot read its header");
  if (header.e_type != ET_REL && header.e_type != ET_EXEC
      && header.e_type != ET_DYN)
    return fail (error, "not an object, a shared object or an executable");
  if (header.e_shoff == 0)
    return fail (error, "has no section headers; check it before they are "
                        "removed");
  image->type = header.e_type;
  image->entry = header.e_entry;
  image->long_mode = header.e_machine == EM_X86_64;
  image->pointer_size = header.e_ident[EI_CLASS] == ELFCLASS64 ? 8 : 4;
  return true;
}

/* Puts the GOT at ADDRESS and the undefined symbols behind it.  False if they
   do not fit.  */
static bool
map_object_got (Image *image, uint64_t address)
{
  size_t count = count_symbols (image, image->symbol_table) + 1;
  image->got = address;
  image->external = address + count * GOT_SLOT_SIZE + EXTERNAL_GAP;
  if (image->external + count * EXTERNAL_STRIDE > OBJECT_LIMIT)
    return false;
  image->object_got
      = (Section){ .address = address,
                   .size = count * GOT_SLOT_SIZE,
                   .name = ".got",
                   .bytes = allocate_zeroed (count, GOT_SLOT_SIZE) };
  PUSH (image->mapped, (MappedSection){ address, &image->object_got });
  return true;
}

static bool
map_sections (Image *image, Error *error)
{
  uint64_t next = OBJECT_BASE;
  FOR_EACH (section, image->sections)
    {
      const GElf_Shdr *header = &section->header;
      bool executable = header->sh_flags & SHF_EXECINSTR;
      if (executable && header->sh_type == SHT_NOBITS && header->sh_size)
        return fail (error, CODE_IS_REMOVED);
      if (!(header->sh_flags & SHF_ALLOC) || !has_contents (header))
        continue;
      if (!section_load (image, section, error))
        return false;
      section->is_code = executable;
      section->address = image->type == ET_REL ? next : header->sh_addr;
      next += (section->size / SECTION_GAP + 2) * SECTION_GAP;
      PUSH (image->mapped, (MappedSection){ section->address, section });
    }
  if (image->type != ET_REL)
    image->external
        = image->pointer_size == 4 ? EXTERNAL_BASE_32 : EXTERNAL_BASE_64;
  else if (!map_object_got (image, next))
    return fail (error, "an object may hold at most 1.5 GiB of code and data");
  SORT (image->mapped);
  return true;
}

static bool
measure_code (Image *image, Error *error)
{
  uint64_t end = 0, code_end = 0;
  FOR_EACH (mapped, image->mapped)
    {
      Section *section = mapped->section;
      uint64_t last = section->address + section->size;
      if (last < section->address || last != wrap_address (image, last))
        return damaged_elf (error, "a section lies outside the address space");
      if (section->address < (section->is_code ? end : code_end))
        return fail (error, "section %s overlaps another", section->name);
      if (last > end)
        end = last;
      if (!section->is_code)
        continue;
      code_end = last;
      section->code_offset = image->code_size;
      image->code_size += section->size;
    }
  return check_code_size (image->code_size, error);
}

static void
find_got (Image *image)
{
  if (image->type == ET_REL)
    return;
  FOR_EACH (section, image->sections)
    if (strcmp (section->name, ".got.plt") == 0
        || (!image->got && strcmp (section->name, ".got") == 0))
      image->got = section->address;
}

static void
note_mark (Image *image, const Symbol *symbol)
{
  PUSH (image->marks, symbol->address);
  if (strcmp (symbol->name, "__alt_instructions") == 0)
    image->alternatives = symbol->address;
  else if (strcmp (symbol->name, "__alt_instructions_end") == 0)
    image->alternatives_end = symbol->address;
}

static void
add_symbol (Image *image, const Section *home, Symbol symbol)
{
  if (!home && symbol.is_exported && *symbol.name && symbol.address
      && is_external (image, symbol.address))
    PUSH (image->imports, symbol);
  /* A linker script can export a fixed address.  */
  if (!home && image->type == ET_EXEC && symbol.is_exported)
    home = code_section_at (image, symbol.address);
  if (!home || !*symbol.name || symbol.type == STT_SECTION
      || symbol.type == STT_TLS)
    return;
  if (!(home->header.sh_flags & SHF_EXECINSTR)
      && !code_section_at (image, symbol.address)
      && (symbol.type == STT_FUNC || symbol.type == STT_GNU_IFUNC))
    PUSH (image->misplaced, (Misplaced){ symbol, home });
  if (image->type != ET_REL && symbol.type == STT_NOTYPE && !symbol.size
      && symbol.binding != STB_LOCAL && !home->is_code)
    note_mark (image, &symbol);
  if (section_at (image, symbol.address) != home)
    return;
  if (home->is_code)
    PUSH (image->symbols, symbol);
  if (symbol.type == STT_OBJECT && symbol.size)
    {
      PUSH (image->data_starts, symbol.address);
      PUSH (image->data_starts, symbol.address + symbol.size);
    }
}

/* TABLE is a section of SOURCE, which is the image or its debug file.  */
static bool
read_symbol_table (Image *image, const Image *source, size_t table,
                   Error *error)
{
  const GElf_Shdr *header = &source->sections.items[table].header;
  size_t count = count_symbols (source, table);
  for (size_t i = 1; i < count; i++)
    {
      GElf_Sym symbol;
      const Section *home;
      if (!read_symbol (source, table, i, &symbol, &home))
        return damaged_elf (error, "cannot read a symbol");
      const char *name
          = elf_strptr (source->elf, header->sh_link, symbol.st_name);
      if (!name)
        return damaged_elf (error, "cannot read the name of a symbol");
      if (image->type == ET_REL && strcmp (name, "__gnu_lto_slim") == 0)
        return fail (error, "holds only LTO bytecode and no machine code; "
                            "check the linked file");
      add_symbol (
          image, home && home->twin ? home->twin : home,
          (Symbol){ symbol.st_value, symbol.st_size, name,
                    GELF_ST_TYPE (symbol.st_info),
                    GELF_ST_BIND (symbol.st_info),
                    source == image && table == image->symbol_table
                        && GELF_ST_BIND (symbol.st_info) != STB_LOCAL });
    }
  return true;
}

static bool
read_symbols (Image *image, const Image *source, Error *error)
{
  for (size_t i = 0; i < source->sections.count; i++)
    {
      unsigned type = source->sections.items[i].header.sh_type;
      if ((type == SHT_SYMTAB || (type == SHT_DYNSYM && source == image))
          && !read_symbol_table (image, source, i, error))
        return false;
    }
  SORT (image->symbols);
  SORT (image->misplaced);
  SORT (image->marks);
  return true;
}

static bool
image_open_unmapped (Image *image, char *bytes, size_t size, Error *error)
{
  *image = (Image){ 0 };
  if (!check_magic (bytes, size, error) || is_foreign (bytes, size, error))
    return false;
  elf_version (EV_CURRENT);
  image->elf = elf_memory (bytes, size);
  return read_header (image, error) && read_sections (image, size, error);
}

bool
image_open (Image *image, char *bytes, size_t size, Error *error)
{
  if (!image_open_unmapped (image, bytes, size, error)
      || !map_sections (image, error) || !measure_code (image, error))
    return false;
  find_got (image);
  return read_symbols (image, image, error);
}

/* The first section from INDEX on that is loaded at run time.  */
static size_t
next_allocated (const Image *image, size_t index)
{
  while (index < image->sections.count
         && !(image->sections.items[index].header.sh_flags & SHF_ALLOC))
    index++;
  return index;
}

/* Stripping renumbers the sections that are loaded, but keeps their order.  */
static void
pair_sections (const Image *image, Image *debug)
{
  size_t index = next_allocated (image, 0);
  FOR_EACH (section, debug->sections)
    if (index < image->sections.count && section->header.sh_flags & SHF_ALLOC)
      {
        const Section *twin = &image->sections.items[index];
        if (strcmp (section->name, twin->name) != 0)
          continue;
        section->twin = twin;
        section->address = twin->address;
        section->size = twin->size;
        index = next_allocated (image, index + 1);
      }
}

bool
image_add_debug_file (Image *image, char *bytes, size_t size, Error *error)
{
  Image *debug = image->debug = allocate_zeroed (1, sizeof *debug);
  if (!image_open_unmapped (debug, bytes, size, error))
    return false;
  pair_sections (image, debug);
  FOR_EACH (mapped, image->mapped)
    PUSH (debug->mapped, *mapped);
  if (image->type == ET_REL || find_symtab (image))
    return true;
  debug->external = image->external;
  return read_symbols (image, debug, error);
}

void
image_close (Image *image)
{
  if (image->debug)
    image_close (image->debug);
  free (image->debug);
  elf_end (image->elf);
  FOR_EACH (section, image->sections)
    if (section->bytes != section->original)
      free (section->bytes);
  free (image->sections.items);
  free (image->mapped.items);
  free (image->symbols.items);
  free (image->imports.items);
  free (image->held_imports.items);
  free (image->misplaced.items);
  free (image->pointers.items);
  free (image->distances.items);
  free (image->data_starts.items);
  free (image->marks.items);
  free (image->open_fields.items);
  free (image->object_got.bytes);
}
