/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Loads an object that the assembler has just written.  Of the record it takes
   only what machine code cannot show: which bytes are data, which are code of
   another size, and which labels are sites.  */

#include "as/verify/image.h"

#include <stdlib.h>
#include <string.h>

#include "as/verify/padding.h"
#include "core/output/record.h"
#include "support/memory.h"

/* The hardener prints such a label wherever it takes code to be entered.  */
#define ENTRY_LABEL_STEM ".Lseses_entry"

/* And such a one where it knows that a site is apart from what precedes.  */
#define APART_LABEL_STEM ".Lseses_apart"

/* The layout of the record; see doc/record.md.  */
enum
{
  ENTRY_ADDRESS_AT = 8,
  SPAN_COUNT_AFTER_ADDRESS = 6,
  SPAN_SIZE = 9
};

struct loader
{
  struct image *image;
  const struct object *object;

  /* By ELF's index: every section with contents, and its index in the image.
   */
  struct section *sections;
  size_t *indexes;
  struct place *symbol_places;
  size_t symbol_count;
};

int64_t
signed_number (const unsigned char *bytes, unsigned size)
{
  uint64_t value = size && bytes[size - 1] & 0x80 ? UINT64_MAX : 0;
  while (size--)
    value = value << 8 | bytes[size];
  return (int64_t)value;
}

size_t
first_relocation (const struct section *section, int64_t offset)
{
  size_t low = 0, high = section->relocation_count;
  while (low < high)
    {
      size_t middle = low + (high - low) / 2;
      if (section->relocations[middle].offset < offset)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

size_t
count_relocations (const struct section *section, int64_t offset, int64_t size)
{
  return first_relocation (section, offset + size)
         - first_relocation (section, offset);
}

/* The older way to compress a debug section puts a `z' ahead of its name.  */
static bool
is_record (const struct section *section)
{
  return !strcmp (section->name, RECORD_SECTION)
         || (section->header.sh_flags & SHF_LINK_ORDER
             && strstr (section->name, &KERNEL_RECORD_SECTION[1]));
}

/* Hardening adds entries to these lists for Linux's objtool, which no program
   reads.  So they are left out of the comparison, as the record is.  */
static bool
holds_added_notes (const struct section *section)
{
  return !strcmp (section->name, ".discard.retpoline_safe")
         || !strcmp (section->name, ".discard.annotate_insn");
}

static bool
is_compressed (const struct section *section)
{
  return section->header.sh_flags & SHF_COMPRESSED
         || !strncmp (section->name, ".z", 2);
}

static bool
is_table_of_elf (const GElf_Shdr *header)
{
  return header->sh_type == SHT_SYMTAB || header->sh_type == SHT_SYMTAB_SHNDX
         || header->sh_type == SHT_STRTAB || header->sh_type == SHT_GROUP
         || header->sh_type == SHT_REL || header->sh_type == SHT_RELA;
}

static void
load_section (struct loader *loader, size_t index, size_t names)
{
  struct section *section = &loader->sections[index];
  Elf_Scn *from = elf_getscn (loader->object->elf, index);
  loader->indexes[index] = NO_SECTION;
  if (!index || !gelf_getshdr (from, &section->header)
      || is_table_of_elf (&section->header))
    return;

  section->name = string_at (loader->object, names, section->header.sh_name);
  const Elf_Data *data = elf_rawdata (from, NULL);
  size_t size = data && data->d_buf ? data->d_size : 0;
  section->size = (int64_t)size;
  section->bytes = (unsigned char *)copy_text (size ? data->d_buf : "", size);
  section->is_code = section->header.sh_flags & SHF_EXECINSTR
                     && section->header.sh_type != SHT_NOBITS;
  if (section->is_code)
    section->marks = allocate (size + 1, 1);
  if (!is_record (section) && !holds_added_notes (section)
      && strcmp (section->name, PADDING_SECTION_NAME))
    loader->indexes[index] = loader->image->section_count++;
}

static void
load_symbols (struct loader *loader)
{
  const struct symbol_reader symbols = symbols_of (loader->object);
  size_t count = symbols.count;
  struct image *image = loader->image;
  image->symbols = allocate (count, sizeof *image->symbols);
  loader->symbol_places = allocate (count, sizeof *loader->symbol_places);
  loader->symbol_count = count;

  GElf_Sym symbol;
  size_t index;
  for (size_t i = 0; read_symbol (&symbols, i, &symbol, &index); i++)
    {
      size_t section = loader->indexes[index];
      unsigned type = GELF_ST_TYPE (symbol.st_info);
      const char *name
          = type == STT_SECTION
                ? ""
                : string_at (loader->object, symbols.names, symbol.st_name);
      int64_t offset = section == NO_SECTION ? 0 : (int64_t)symbol.st_value;
      loader->symbol_places[i] = (struct place){ section, offset, name };
      if (*name && type != STT_FILE && (!index || section != NO_SECTION))
        image->symbols[image->symbol_count++]
            = (struct symbol){ name,
                               i,
                               section,
                               offset,
                               (int64_t)symbol.st_size,
                               symbol.st_info,
                               symbol.st_other };
    }
}

/* The size of the field that holds the addend of an i386 relocation.  */
static unsigned
field_size (unsigned type)
{
  if (type == R_386_NONE || type == R_386_TLS_DESC_CALL)
    return 0;
  if (type == R_386_8 || type == R_386_PC8)
    return 1;
  return type == R_386_16 || type == R_386_PC16 ? 2 : 4;
}

static bool
is_pc_relative (const struct image *image, unsigned type)
{
  if (image->is_64_bit)
    return type == R_X86_64_PC8 || type == R_X86_64_PC16
           || type == R_X86_64_PC32 || type == R_X86_64_PC64
           || type == R_X86_64_PLT32 || type == R_X86_64_GOTPC32
           || type == R_X86_64_GOTPC64;
  return type == R_386_PC8 || type == R_386_PC16 || type == R_386_PC32
         || type == R_386_PLT32 || type == R_386_GOTPC;
}

/* Read entry INDEX of DATA.  An addend that stands in SECTION is taken out. */
static bool
take_relocation (Elf_Data *data, int index, struct section *section,
                 GElf_Rela *entry)
{
  if (!read_relocation (data, index, entry))
    return false;
  if (data->d_type == ELF_T_RELA)
    return true;
  unsigned size = field_size ((unsigned)GELF_R_TYPE (entry->r_info));
  if (entry->r_offset + size <= (uint64_t)section->size)
    {
      entry->r_addend = signed_number (section->bytes + entry->r_offset, size);
      memset (section->bytes + entry->r_offset, 0, size);
    }
  return true;
}

static int
compare_numbers (int64_t a, int64_t b)
{
  return (a > b) - (a < b);
}

static int
compare_relocations (const void *first, const void *second)
{
  const struct relocation *a = first, *b = second;
  if (a->offset != b->offset)
    return compare_numbers (a->offset, b->offset);
  return a->type != b->type ? compare_numbers (a->type, b->type)
                            : strcmp (a->target.symbol, b->target.symbol);
}

static void
load_relocations (struct loader *loader, size_t index)
{
  const GElf_Shdr *header = &loader->sections[index].header;
  struct section *section = &loader->sections[header->sh_info];
  Elf_Data *data = elf_getdata (elf_getscn (loader->object->elf, index), NULL);
  size_t capacity = section->relocation_count;
  GElf_Rela entry;
  for (int i = 0; take_relocation (data, i, section, &entry)
                  && GELF_R_SYM (entry.r_info) < loader->symbol_count;
       i++)
    {
      struct place target = loader->symbol_places[GELF_R_SYM (entry.r_info)];
      target.offset = (int64_t)((uint64_t)target.offset + entry.r_addend);
      unsigned type = (unsigned)GELF_R_TYPE (entry.r_info);
      section->relocations = reserve (section->relocations, &capacity,
                                      section->relocation_count + 1,
                                      sizeof *section->relocations);
      section->relocations[section->relocation_count++]
          = (struct relocation){ (int64_t)entry.r_offset, type,
                                 is_pc_relative (loader->image, type),
                                 target };
    }
  if (section->relocation_count)
    qsort (section->relocations, section->relocation_count,
           sizeof *section->relocations, compare_relocations);
}

static void
mark_bytes (struct section *section, int64_t start, int64_t size,
            unsigned mark)
{
  for (int64_t at = start;
       section->is_code && at >= 0 && at < start + size && at <= section->size;
       at++)
    section->marks[at] |= mark;
}

static void
mark_span (struct section *code, int64_t start, int64_t size, unsigned kind)
{
  unsigned mark = 0;
  if (kind == SPAN_DATA || kind == GAP_ENCODED_BYTES)
    mark = MARK_DATA;
  else if (kind == SPAN_OTHER_SIZE)
    mark = MARK_OTHER_SIZE;
  else if (kind == GAP_UNREADABLE_ASSEMBLY)
    mark = MARK_UNREAD;
  else if (kind == SPAN_DECLARED_SITE || kind == SPAN_ASSUMED_SITE)
    {
      mark = MARK_SITE;
      size = 1;
    }
  mark_bytes (code, start, size, mark);
}

static void
read_record (struct image *image, const struct section *record)
{
  for (size_t i = 0; i < record->relocation_count; i++)
    {
      const struct relocation *address = &record->relocations[i];
      if (address->target.section == NO_SECTION
          || address->offset < ENTRY_ADDRESS_AT)
        continue;
      struct section *code = &image->sections[address->target.section];
      int64_t at = address->offset + record->bytes[address->offset - 1]
                   + SPAN_COUNT_AFTER_ADDRESS + 4;
      if (!code->is_code || at > record->size)
        continue;
      for (int64_t count = signed_number (record->bytes + at - 4, 4);
           count > 0 && at + SPAN_SIZE <= record->size;
           count--, at += SPAN_SIZE)
        {
          const unsigned char *span = record->bytes + at;
          mark_span (code, address->target.offset + signed_number (span, 4),
                     signed_number (span + 4, 4), span[8]);
        }
    }
}

static void
read_padding (struct image *image, const struct section *list)
{
  for (size_t i = 0; i < list->relocation_count; i++)
    {
      const struct relocation *address = &list->relocations[i];
      if (address->target.section != NO_SECTION
          && address->offset + 8 <= list->size)
        mark_bytes (&image->sections[address->target.section],
                    address->target.offset,
                    signed_number (list->bytes + address->offset + 4, 4),
                    MARK_PADDING);
    }
}

static int
compare_names (const void *first, const void *second)
{
  const struct symbol *a = first, *b = second;
  int order = strcmp (a->name, b->name);
  return order ? order
               : compare_numbers ((int64_t)a->index, (int64_t)b->index);
}

static int
compare_labels (const void *first, const void *second)
{
  const struct symbol *const *a = first, *const *b = second;
  return compare_numbers ((*a)->offset, (*b)->offset);
}

static void
add_label (struct section *section, const struct symbol *symbol)
{
  section->labels[section->label_count++] = symbol;
  unsigned type = GELF_ST_TYPE (symbol->info);
  if (!section->is_code || symbol->offset < 0
      || symbol->offset > section->size)
    return;
  if (type == STT_FUNC || type == STT_GNU_IFUNC
      || !strncmp (symbol->name, ENTRY_LABEL_STEM, strlen (ENTRY_LABEL_STEM)))
    section->marks[symbol->offset] |= MARK_ENTRY;
  if (!strncmp (symbol->name, APART_LABEL_STEM, strlen (APART_LABEL_STEM)))
    section->marks[symbol->offset] |= MARK_APART;
}

static void
sort_symbols (struct image *image)
{
  qsort (image->symbols, image->symbol_count, sizeof *image->symbols,
         compare_names);
  size_t *counts = allocate (image->section_count, sizeof *counts);
  for (size_t i = 0; i < image->symbol_count; i++)
    if (image->symbols[i].section != NO_SECTION)
      counts[image->symbols[i].section]++;
  for (size_t i = 0; i < image->section_count; i++)
    image->sections[i].labels = allocate (counts[i], sizeof (struct symbol *));
  for (size_t i = 0; i < image->symbol_count; i++)
    if (image->symbols[i].section != NO_SECTION)
      add_label (&image->sections[image->symbols[i].section],
                 &image->symbols[i]);
  for (size_t i = 0; i < image->section_count; i++)
    qsort (image->sections[i].labels, counts[i], sizeof (struct symbol *),
           compare_labels);
  free (counts);
}

static void
free_section (struct section *section)
{
  free (section->bytes);
  free (section->marks);
  free (section->relocations);
  free (section->labels);
}

void
load_image (struct image *image, const struct object *object)
{
  *image = (struct image){ .is_64_bit = is_64_bit_code (object) };
  size_t count = 0, names = 0;
  elf_getshdrnum (object->elf, &count);
  elf_getshdrstrndx (object->elf, &names);
  struct loader loader
      = { .image = image,
          .object = object,
          .sections = allocate (count, sizeof (struct section)),
          .indexes = allocate (count, sizeof (size_t)) };
  for (size_t i = 0; i < count; i++)
    load_section (&loader, i, names);
  load_symbols (&loader);
  for (size_t i = 0; i < count; i++)
    if (loader.sections[i].header.sh_type == SHT_REL
        || loader.sections[i].header.sh_type == SHT_RELA)
      load_relocations (&loader, i);

  image->sections = allocate (image->section_count, sizeof *image->sections);
  for (size_t i = 0; i < count; i++)
    if (loader.indexes[i] != NO_SECTION)
      image->sections[loader.indexes[i]] = loader.sections[i];
  for (size_t i = 0; i < count; i++)
    if (loader.indexes[i] == NO_SECTION && loader.sections[i].name)
      {
        if (!strcmp (loader.sections[i].name, PADDING_SECTION_NAME))
          read_padding (image, &loader.sections[i]);
        else if (is_record (&loader.sections[i])
                 && !is_compressed (&loader.sections[i]))
          read_record (image, &loader.sections[i]);
        free_section (&loader.sections[i]);
      }
  sort_symbols (image);
  free (loader.sections);
  free (loader.indexes);
  free (loader.symbol_places);
}

void
free_image (struct image *image)
{
  for (size_t i = 0; i < image->section_count; i++)
    free_section (&image->sections[i]);
  free (image->sections);
  free (image->symbols);
}
