/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reads the sections, symbols and relocations of an object with libelf.  */

#include "as/run/object.h"

#include <string.h>

#include "as/complain.h"

static GElf_Ehdr
file_header (const struct object *object)
{
  GElf_Ehdr header = { 0 };
  gelf_getehdr (object->elf, &header);
  return header;
}

static GElf_Shdr
section_header (Elf_Scn *section)
{
  GElf_Shdr header = { 0 };
  gelf_getshdr (section, &header);
  return header;
}

void
open_object (struct object *object)
{
  elf_version (EV_CURRENT);
  object->elf = elf_memory (object->image.bytes, object->image.length);
  unsigned machine = file_header (object).e_machine;
  if (machine != EM_X86_64 && machine != EM_386 && machine != EM_IAMCU)
    fail ("the assembler wrote no x86 ELF object; name one that does with "
          "--assembler=");
}

void
close_object (struct object *object)
{
  elf_end (object->elf);
  buffer_free (&object->image);
}

unsigned
address_bytes (const struct object *object)
{
  return gelf_getclass (object->elf) == ELFCLASS64 ? 8 : 4;
}

bool
is_64_bit_code (const struct object *object)
{
  return file_header (object).e_machine == EM_X86_64;
}

const char *
string_at (const struct object *object, size_t table, size_t offset)
{
  const char *string = elf_strptr (object->elf, table, offset);
  return string ? string : "";
}

static const char *
section_name (const struct object *object, Elf_Scn *section)
{
  size_t names = 0;
  elf_getshdrstrndx (object->elf, &names);
  return string_at (object, names, section_header (section).sh_name);
}

static struct slice
section_bytes (Elf_Scn *section)
{
  const Elf_Data *data = section ? elf_rawdata (section, NULL) : NULL;
  return data && data->d_buf ? (struct slice){ data->d_buf, data->d_size }
                             : slice_of ("");
}

struct slice
section_named (const struct object *object, const char *name)
{
  for (Elf_Scn *section = NULL;
       (section = elf_nextscn (object->elf, section));)
    if (!strcmp (section_name (object, section), name))
      return section_bytes (section);
  return slice_of ("");
}

static Elf_Scn *
section_of_type (const struct object *object, unsigned type)
{
  Elf_Scn *section = elf_nextscn (object->elf, NULL);
  while (section && section_header (section).sh_type != type)
    section = elf_nextscn (object->elf, section);
  return section;
}

struct symbol_reader
symbols_of (const struct object *object)
{
  Elf_Scn *table = section_of_type (object, SHT_SYMTAB);
  GElf_Shdr header = section_header (table);
  return (struct symbol_reader){
    elf_getdata (table, NULL),
    elf_getdata (section_of_type (object, SHT_SYMTAB_SHNDX), NULL),
    header.sh_link, header.sh_entsize ? header.sh_size / header.sh_entsize : 0
  };
}

bool
read_symbol (const struct symbol_reader *symbols, size_t number,
             GElf_Sym *symbol, size_t *section)
{
  Elf32_Word index;
  if (!gelf_getsymshndx (symbols->table, symbols->long_indexes, (int)number,
                         symbol, &index))
    return false;
  if (symbol->st_shndx != SHN_XINDEX)
    index = symbol->st_shndx < SHN_LORESERVE ? symbol->st_shndx : SHN_UNDEF;
  *section = index;
  return true;
}

void
visit_symbols (const struct object *object,
               void (*visit) (void *, const struct object_symbol *),
               void *visitor)
{
  const struct symbol_reader symbols = symbols_of (object);
  GElf_Sym symbol;
  size_t index;
  for (size_t i = 0; read_symbol (&symbols, i, &symbol, &index); i++)
    {
      Elf_Scn *section = index ? elf_getscn (object->elf, index) : NULL;
      struct slice bytes = section_bytes (section);
      if (section && symbol.st_value <= bytes.length)
        visit (visitor, &(struct object_symbol){
                            string_at (object, symbols.names, symbol.st_name),
                            section_header (section).sh_flags & SHF_EXECINSTR,
                            slice_between (bytes.start + symbol.st_value,
                                           slice_end (bytes)) });
    }
}

bool
read_relocation (Elf_Data *data, int index, GElf_Rela *relocation)
{
  GElf_Rel plain;
  if (data && data->d_type == ELF_T_RELA)
    return gelf_getrela (data, index, relocation);
  if (!gelf_getrel (data, index, &plain))
    return false;
  *relocation = (GElf_Rela){ plain.r_offset, plain.r_info, 0 };
  return true;
}

static void
summarize_relocations (const struct object *object, Elf_Scn *section,
                       struct text_buffer *summary)
{
  Elf_Scn *table = elf_getscn (object->elf, section_header (section).sh_link);
  GElf_Rela relocation;
  for (int i = 0;
       read_relocation (elf_getdata (section, NULL), i, &relocation); i++)
    {
      GElf_Sym symbol = { 0 };
      gelf_getsym (elf_getdata (table, NULL),
                   (int)GELF_R_SYM (relocation.r_info), &symbol);
      buffer_printf (
          summary, "%llx %x %llx %s\n",
          (unsigned long long)relocation.r_offset,
          (unsigned)GELF_R_TYPE (relocation.r_info),
          (unsigned long long)relocation.r_addend,
          string_at (object, section_header (table).sh_link, symbol.st_name));
    }
}

/* Line numbers change when macros are expanded.  */
static bool
is_compared (const struct object *object, Elf_Scn *section)
{
  GElf_Shdr header = section_header (section);
  return (header.sh_flags & SHF_ALLOC)
         || (header.sh_type == SHT_PROGBITS
             && !slice_starts_any (slice_of (section_name (object, section)),
                                   ".debug_ .zdebug_ .stab"));
}

static void
summarize (const struct object *object, struct text_buffer *summary)
{
  for (Elf_Scn *section = NULL;
       (section = elf_nextscn (object->elf, section));)
    {
      GElf_Shdr header = section_header (section);
      if (is_compared (object, section))
        {
          buffer_printf (summary, "%s %llx\n", section_name (object, section),
                         (unsigned long long)header.sh_size);
          buffer_add_slice (summary, section_bytes (section));
        }
      else if ((header.sh_type == SHT_RELA || header.sh_type == SHT_REL)
               && is_compared (object,
                               elf_getscn (object->elf, header.sh_info)))
        summarize_relocations (object, section, summary);
    }
}

bool
objects_match (const struct object *a, const struct object *b)
{
  struct text_buffer first = { 0 }, second = { 0 };
  summarize (a, &first);
  summarize (b, &second);
  bool match = slices_equal (buffer_slice (&first), buffer_slice (&second));
  buffer_free (&first);
  buffer_free (&second);
  return match;
}
