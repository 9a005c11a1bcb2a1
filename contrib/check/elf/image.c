/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Opens an ELF file, gives its sections their addresses, and reads the symbols
 * that lie in code.  */

#include "elf/image.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* Objects are laid out from an address that fits a signed 32-bit relocation
   and is unlike the constants in programs.  */
#define OBJECT_BASE UINT64_C (0x13570000)
#define OBJECT_LIMIT UINT64_C (0x7f000000)
#define SECTION_GAP 64
#define EXTERNAL_GAP 0x20000

/* Each undefined symbol gets an address of its own, and a small addend does
   not give that of another.  */
#define EXTERNAL_STRIDE 67
#define EXTERNAL_BASE_32 UINT64_C (0xf7000000)
#define EXTERNAL_BASE_64 (UINT64_C (1) << 62)
#define ANCHOR_REACH 256
#define MAX_CODE_SIZE ((size_t)1 << 30)

static bool
damaged (Error *error, const char *what)
{
  return fail (error, "truncated or damaged ELF file: %s", what);
}

static bool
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

static bool
read_header (Image *image, Error *error)
{
  GElf_Ehdr header;
  if (!image->elf || !gelf_getehdr (image->elf, &header))
    return damaged (error, "cannot read its header");
  if ((header.e_machine != EM_X86_64 && header.e_machine != EM_386)
      || header.e_ident[EI_DATA] != ELFDATA2LSB)
    return fail (error,
                 "built for another architecture (ELF machine %u); only "
                 "x86-64 and i386 can be checked",
                 header.e_machine);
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

static bool
has_contents (const GElf_Shdr *header)
{
  return header->sh_type != SHT_NOBITS && header->sh_type != SHT_NULL
         && header->sh_size != 0;
}

static bool
read_sections (Image *image, size_t file_size, Error *error)
{
  size_t count, names, unclaimed = file_size;
  if (elf_getshdrnum (image->elf, &count) != 0 || count == 0
      || elf_getshdrstrndx (image->elf, &names) != 0)
    return damaged (error, "cannot read its section headers");
  for (size_t i = 0; i < count; i++)
    {
      GElf_Shdr header;
      if (!gelf_getshdr (elf_getscn (image->elf, i), &header))
        return damaged (error, "cannot read its section headers");
      const char *name = elf_strptr (image->elf, names, header.sh_name);
      if (!name)
        return damaged (error, "cannot read its section names");
      if (has_contents (&header))
        {
          if (header.sh_size > unclaimed
              || header.sh_offset > file_size - header.sh_size)
            return damaged (error, "a section lies outside the file");
          unclaimed -= header.sh_size;
        }
      if (header.sh_type == (image->type == ET_REL ? SHT_SYMTAB : SHT_DYNSYM))
        image->symbol_table = i;
      if (header.sh_type == SHT_SYMTAB_SHNDX)
        image->extended_indices = i;
      PUSH (image->sections, (Section){ .name = name, .header = header });
    }
  return true;
}

Elf_Data *
section_data (const Image *image, size_t index)
{
  return elf_getdata (elf_getscn (image->elf, index), NULL);
}

bool
section_load (Image *image, Section *section, Error *error)
{
  if (section->bytes || !has_contents (&section->header))
    return true;
  size_t index = section - image->sections.items;
  if ((section->header.sh_flags & SHF_COMPRESSED)
      && elf_compress (elf_getscn (image->elf, index), 0, 0) < 0)
    return damaged (error, "cannot decompress a section");
  Elf_Data *data = section_data (image, index);
  if (!data || !data->d_buf)
    return damaged (error, "cannot read a section");
  section->original = data->d_buf;
  section->size = data->d_size;
  data->d_buf = section->bytes = duplicate (data->d_buf, data->d_size);
  return true;
}

static size_t
count_symbols (const Image *image, size_t table)
{
  const GElf_Shdr *header = &image->sections.items[table].header;
  return table ? header->sh_size
                     / gelf_fsize (image->elf, ELF_T_SYM, 1, EV_CURRENT)
               : 0;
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
        return fail (error, "its code has been removed, as in a separate "
                            "debug file; check the program itself");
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
        return damaged (error, "a section lies outside the address space");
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
  return image->code_size <= MAX_CODE_SIZE
         || fail (error, "a file may hold at most 1 GiB of code");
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
          && !(*home)->bytes))
    symbol->st_value = image->external + index * EXTERNAL_STRIDE;
  else if (image->type == ET_REL)
    symbol->st_value += (*home)->address;
  return true;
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
    PUSH (image->marks, symbol.address);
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

static bool
read_symbol_table (Image *image, size_t table, Error *error)
{
  const GElf_Shdr *header = &image->sections.items[table].header;
  size_t count = count_symbols (image, table);
  for (size_t i = 1; i < count; i++)
    {
      GElf_Sym symbol;
      const Section *home;
      if (!read_symbol (image, table, i, &symbol, &home))
        return damaged (error, "cannot read a symbol");
      const char *name
          = elf_strptr (image->elf, header->sh_link, symbol.st_name);
      if (!name)
        return damaged (error, "cannot read the name of a symbol");
      if (image->type == ET_REL && strcmp (name, "__gnu_lto_slim") == 0)
        return fail (error, "holds only LTO bytecode and no machine code; "
                            "check the linked file");
      image->names_fentry |= starts_with (name, "__fentry__");
      add_symbol (
          image, home,
          (Symbol){ symbol.st_value, symbol.st_size, name,
                    GELF_ST_TYPE (symbol.st_info),
                    GELF_ST_BIND (symbol.st_info),
                    table == image->symbol_table
                        && GELF_ST_BIND (symbol.st_info) != STB_LOCAL });
    }
  return true;
}

static bool
read_symbols (Image *image, Error *error)
{
  for (size_t i = 0; i < image->sections.count; i++)
    {
      unsigned type = image->sections.items[i].header.sh_type;
      if ((type == SHT_SYMTAB || type == SHT_DYNSYM)
          && !read_symbol_table (image, i, error))
        return false;
    }
  SORT (image->symbols);
  SORT (image->misplaced);
  SORT (image->marks);
  return true;
}

bool
image_open (Image *image, char *bytes, size_t size, Error *error)
{
  *image = (Image){ 0 };
  if (!check_magic (bytes, size, error))
    return false;
  elf_version (EV_CURRENT);
  image->elf = elf_memory (bytes, size);
  if (!read_header (image, error) || !read_sections (image, size, error)
      || !map_sections (image, error) || !measure_code (image, error))
    return false;
  find_got (image);
  return read_symbols (image, error);
}

void
image_close (Image *image)
{
  elf_end (image->elf);
  FOR_EACH (section, image->sections)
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
  free (image->object_got.bytes);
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
is_got_anchor (const Image *image, uint64_t address)
{
  /* A movabs nearby holds the distance.  */
  Cursor code = cursor_at (image, address);
  for (int i = 0; i < ANCHOR_REACH && code.left >= 8; i++)
    {
      Cursor number = code;
      if (read_unsigned (&number, 8) == image->got - address)
        return true;
      read_block (&code, 1);
    }
  return false;
}
