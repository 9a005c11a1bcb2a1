/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Applies relocations to the sections in memory, and notes each place that
   holds the address of code.  */

#include "elf/relocate.h"

#include "elf/sections.h"
#include "elf/symtab.h"

#include <limits.h>

#ifndef SHT_RELR
#define SHT_RELR 19
#endif

/* What a relocation stands for, and what it is measured from.  */
typedef enum
{
  OF_SYMBOL,
  OF_SLOT, /* The symbol's slot in the GOT.  */
  OF_GOT,
  OF_OUTSIDE /* Thread-local storage, of which the linker decides.  */
} Subject;

typedef enum
{
  FROM_ZERO,
  FROM_PLACE,
  FROM_GOT
} Origin;

typedef struct
{
  unsigned type, size;
  Subject subject;
  Origin origin;
} Howto;

/* Those left out are sizes and thread-local offsets, which are no
   addresses.  */
static const Howto x86_64_howtos[]
    = { { R_X86_64_PC32, 4, OF_SYMBOL, FROM_PLACE },
        { R_X86_64_PLT32, 4, OF_SYMBOL, FROM_PLACE },
        { R_X86_64_64, 8, OF_SYMBOL, FROM_ZERO },
        { R_X86_64_32, 4, OF_SYMBOL, FROM_ZERO },
        { R_X86_64_32S, 4, OF_SYMBOL, FROM_ZERO },
        { R_X86_64_GOTPCREL, 4, OF_SLOT, FROM_PLACE },
        { R_X86_64_GOTPCRELX, 4, OF_SLOT, FROM_PLACE },
        { R_X86_64_REX_GOTPCRELX, 4, OF_SLOT, FROM_PLACE },
        { R_X86_64_GOTPCREL64, 8, OF_SLOT, FROM_PLACE },
        { R_X86_64_GOT32, 4, OF_SLOT, FROM_GOT },
        { R_X86_64_GOT64, 8, OF_SLOT, FROM_GOT },
        { R_X86_64_GOTPLT64, 8, OF_SLOT, FROM_GOT },
        { R_X86_64_GOTOFF64, 8, OF_SYMBOL, FROM_GOT },
        { R_X86_64_PLTOFF64, 8, OF_SYMBOL, FROM_GOT },
        { R_X86_64_GOTPC32, 4, OF_GOT, FROM_PLACE },
        { R_X86_64_GOTPC64, 8, OF_GOT, FROM_PLACE },
        { R_X86_64_PC64, 8, OF_SYMBOL, FROM_PLACE },
        { R_X86_64_PC16, 2, OF_SYMBOL, FROM_PLACE },
        { R_X86_64_PC8, 1, OF_SYMBOL, FROM_PLACE },
        { R_X86_64_16, 2, OF_SYMBOL, FROM_ZERO },
        { R_X86_64_8, 1, OF_SYMBOL, FROM_ZERO },
        { R_X86_64_TLSGD, 4, OF_OUTSIDE, FROM_PLACE },
        { R_X86_64_TLSLD, 4, OF_OUTSIDE, FROM_PLACE },
        { R_X86_64_GOTTPOFF, 4, OF_OUTSIDE, FROM_PLACE },
        { R_X86_64_GOTPC32_TLSDESC, 4, OF_OUTSIDE, FROM_PLACE },
        { 0 } };

static const Howto i386_howtos[] = { { R_386_PC32, 4, OF_SYMBOL, FROM_PLACE },
                                     { R_386_PLT32, 4, OF_SYMBOL, FROM_PLACE },
                                     { R_386_32, 4, OF_SYMBOL, FROM_ZERO },
                                     { R_386_GOTOFF, 4, OF_SYMBOL, FROM_GOT },
                                     { R_386_GOTPC, 4, OF_GOT, FROM_PLACE },
                                     { R_386_GOT32, 4, OF_SLOT, FROM_GOT },
                                     { R_386_GOT32X, 4, OF_SLOT, FROM_GOT },
                                     { R_386_PC16, 2, OF_SYMBOL, FROM_PLACE },
                                     { R_386_PC8, 1, OF_SYMBOL, FROM_PLACE },
                                     { R_386_16, 2, OF_SYMBOL, FROM_ZERO },
                                     { R_386_8, 1, OF_SYMBOL, FROM_ZERO },
                                     { 0 } };

/* One entry of a table, with what it refers to.  */
typedef struct
{
  GElf_Rela entry;
  bool has_addend;
  const Section *target; /* The section that it changes.  */
  uint64_t offset;       /* In that section.  */
  GElf_Sym symbol;
  const Section *home; /* Of the symbol; null if it is undefined.  */
} Relocation;

static const Howto *
find_howto (const Image *image, const Relocation *relocation)
{
  const Howto *howto = image->long_mode ? x86_64_howtos : i386_howtos;
  while (howto->size && howto->type != GELF_R_TYPE (relocation->entry.r_info))
    howto++;
  return howto;
}

static void
store (uint8_t *bytes, unsigned size, uint64_t value)
{
  for (unsigned i = 0; i < size; i++)
    bytes[i] = value >> 8 * i;
}

static void
note_pointer (Image *image, uint64_t address, uint64_t value)
{
  value = wrap_address (image, value);
  if (code_section_at (image, value))
    PUSH (image->pointers, (Pointer){ address, value });
  else if (section_at (image, value))
    PUSH (image->data_starts, value);
  else if (is_external (image, value))
    PUSH (image->held_imports, value);
}

/* False if the place lies outside its section.  */
static bool
read_addend (const Relocation *relocation, unsigned size, uint64_t *addend)
{
  Cursor place = section_cursor (relocation->target);
  read_block (&place, relocation->offset);
  uint64_t stored = read_signed (&place, size);
  *addend
      = relocation->has_addend ? (uint64_t)relocation->entry.r_addend : stored;
  return !place.overrun;
}

static uint64_t
place_of (const Relocation *relocation)
{
  return relocation->target->address + relocation->offset;
}

/* True if the place follows a ModR/M byte that names no register, and so is
   no target of a branch.  */
static bool
is_lone_displacement (const Relocation *relocation)
{
  return relocation->target->is_code && relocation->offset
         && (relocation->target->bytes[relocation->offset - 1] & 0xc7) == 0x05;
}

/* VALUE is the symbol plus the addend.  */
static void
note_reference (Image *image, const Relocation *relocation, const Howto *howto,
                uint64_t value)
{
  if (!(relocation->target->header.sh_flags & SHF_ALLOC)
      || howto->subject != OF_SYMBOL)
    return;
  if (howto->origin != FROM_PLACE)
    note_pointer (image, place_of (relocation), value);
  else if (relocation->home && relocation->home->is_code)
    PUSH (image->distances,
          (Pointer){ place_of (relocation), wrap_address (image, value) });
  else if (!relocation->home
           && (!relocation->target->is_code
               || is_lone_displacement (relocation)))
    note_pointer (image, place_of (relocation), relocation->symbol.st_value);
}

/* Returns the address of the slot, or zero if there is none.  */
static uint64_t
fill_slot (Image *image, const Relocation *relocation)
{
  uint64_t offset = GOT_SLOT_SIZE * GELF_R_SYM (relocation->entry.r_info);
  if (offset >= image->object_got.size)
    return 0;
  store (image->object_got.bytes + offset, GOT_SLOT_SIZE,
         relocation->symbol.st_value);
  note_pointer (image, image->got + offset, relocation->symbol.st_value);
  return image->got + offset;
}

static bool
apply_static (Image *image, const Relocation *relocation)
{
  const Howto *howto = find_howto (image, relocation);
  uint64_t value;
  if (relocation->target->is_code)
    PUSH (image->open_fields, place_of (relocation));
  if (!howto->size)
    return true;
  if (!read_addend (relocation, howto->size, &value))
    return false;

  if (howto->subject == OF_SYMBOL)
    value += relocation->symbol.st_value;
  else if (howto->subject == OF_SLOT)
    value += fill_slot (image, relocation);
  else
    value += howto->subject == OF_GOT ? image->got : image->external;
  note_reference (image, relocation, howto, value);

  /* In i386 code, @GOT with no base register is the slot's whole address.  */
  if (howto->origin == FROM_PLACE)
    value -= place_of (relocation);
  else if (howto->origin == FROM_GOT
           && !(howto->subject == OF_SLOT && !image->long_mode
                && is_lone_displacement (relocation)))
    value -= image->got;
  store (bytes_to_relocate (image, relocation->target) + relocation->offset,
         howto->size, value);
  return true;
}

/* The linker has applied it, and kept it for --emit-relocs.  */
static void
note_kept (Image *image, Relocation *relocation)
{
  const Howto *howto = find_howto (image, relocation);
  uint64_t value;
  relocation->has_addend = false;
  if (!howto->size || !read_addend (relocation, howto->size, &value))
    return;
  if (howto->subject == OF_SLOT)
    note_pointer (image, image->got, relocation->symbol.st_value);
  if (howto->origin != FROM_ZERO)
    value += howto->origin == FROM_GOT ? image->got : place_of (relocation);
  else if (howto->type == R_X86_64_32 && image->long_mode)
    value = (uint32_t)value;
  note_reference (image, relocation, howto, value);
}

/* Does what the loader would, with the file at address zero and each symbol
   bound to the file's own definition.  These types have the same numbers on
   i386.  */
static void
apply_dynamic (Image *image, const Relocation *relocation)
{
  unsigned type = GELF_R_TYPE (relocation->entry.r_info);
  const Howto *howto = find_howto (image, relocation);
  unsigned size = howto->size ? howto->size : image->pointer_size;
  bool is_resolver
      = type == (image->long_mode ? R_X86_64_IRELATIVE : R_386_IRELATIVE);
  uint64_t value, place = place_of (relocation);
  if (!read_addend (relocation, size, &value))
    return;

  if (type == R_X86_64_GLOB_DAT || type == R_X86_64_JUMP_SLOT)
    value = relocation->symbol.st_value;
  else if (howto->size && howto->subject == OF_SYMBOL)
    value += relocation->symbol.st_value;
  else if (type != R_X86_64_RELATIVE && !is_resolver)
    return;
  image->has_text_relocations |= relocation->target->is_code;
  /* Only the PLT reads the slot of a JUMP_SLOT.  */
  if (howto->origin == FROM_PLACE)
    value -= place;
  else if (type != R_X86_64_JUMP_SLOT || code_section_at (image, value))
    note_pointer (image, place, value);
  /* What a resolver returns is not known.  */
  store (bytes_to_relocate (image, relocation->target) + relocation->offset,
         size, is_resolver ? 0 : value);
}

static bool
read_relocation (const Image *image, const Section *table, size_t index,
                 Relocation *relocation)
{
  Elf_Data *data = section_data (image, table - image->sections.items);
  GElf_Rela *entry = &relocation->entry;
  GElf_Rel plain;
  *relocation
      = (Relocation){ .has_addend = table->header.sh_type == SHT_RELA };
  if (index > INT_MAX)
    return false;
  if (!relocation->has_addend && gelf_getrel (data, index, &plain))
    *entry = (GElf_Rela){ plain.r_offset, plain.r_info, 0 };
  else if (!gelf_getrela (data, index, entry))
    return false;

  relocation->target = image->type == ET_REL
                           ? &image->sections.items[table->header.sh_info]
                           : section_at (image, entry->r_offset);
  relocation->offset = entry->r_offset;
  if (image->type != ET_REL && relocation->target)
    relocation->offset -= relocation->target->address;
  return !GELF_R_SYM (entry->r_info)
         || read_symbol (image, table->header.sh_link,
                         GELF_R_SYM (entry->r_info), &relocation->symbol,
                         &relocation->home);
}

static bool
apply_table (Image *image, const Section *table, Error *error)
{
  const GElf_Shdr *header = &table->header;
  Elf_Type type = header->sh_type == SHT_RELA ? ELF_T_RELA : ELF_T_REL;
  size_t count
      = header->sh_size / gelf_fsize (image->elf, type, 1, EV_CURRENT);
  for (size_t i = 0; i < count; i++)
    {
      Relocation relocation;
      if (!read_relocation (image, table, i, &relocation)
          || (image->type == ET_REL && !apply_static (image, &relocation)))
        return fail (error, "damaged relocation in %s", table->name);
      if (image->type == ET_REL || !relocation.target)
        continue;
      if (header->sh_flags & SHF_ALLOC)
        apply_dynamic (image, &relocation);
      else
        note_kept (image, &relocation);
    }
  return true;
}

static void
note_stored_pointer (Image *image, uint64_t address)
{
  Cursor cursor = cursor_at (image, address);
  uint64_t value = read_unsigned (&cursor, image->pointer_size);
  if (!cursor.overrun)
    note_pointer (image, address, value);
}

/* A packed table alternates addresses and bitmaps of the words after them.  */
static void
read_packed_table (Image *image, const Section *table)
{
  unsigned size = image->pointer_size;
  uint64_t next = 0;
  for (Cursor cursor = section_cursor (table); cursor.left;)
    {
      uint64_t word = read_unsigned (&cursor, size);
      if (word % 2 == 0)
        {
          note_stored_pointer (image, word);
          next = word + size;
          continue;
        }
      for (unsigned bit = 1; bit < 8 * size; bit++, next += size)
        if (word >> bit & 1)
          note_stored_pointer (image, next);
    }
}

/* The loader calls these two addresses, which have no relocations.  */
static void
read_dynamic_section (Image *image, const Section *section)
{
  for (Cursor cursor = section_cursor (section); cursor.left;)
    {
      uint64_t tag = read_unsigned (&cursor, image->pointer_size);
      if (tag == DT_INIT || tag == DT_FINI)
        note_stored_pointer (image, cursor.address);
      read_block (&cursor, image->pointer_size);
    }
}

static bool
is_relocation_table (const Section *section)
{
  return section->header.sh_type == SHT_RELA
         || section->header.sh_type == SHT_REL;
}

/* The section that TABLE says it relocates, or null.  */
static const Section *
target_of (const Image *image, const Section *table)
{
  if (!is_relocation_table (table)
      || table->header.sh_info >= image->sections.count)
    return NULL;
  return &image->sections.items[table->header.sh_info];
}

static bool
relocate_with (Image *image, const Section *section, Error *error)
{
  const Section *target = target_of (image, section);
  if (image->type == ET_REL || !(section->header.sh_flags & SHF_ALLOC))
    {
      /* The record may be all that has any.  A table for data shows nothing:
         Linux removes `.rela.*' by name, which leaves a few of those.  */
      image->has_all_relocations
          |= target && !starts_with (target->name, ".debug")
             && (target->is_code || !(target->header.sh_flags & SHF_ALLOC));
      return !target || !target->bytes || apply_table (image, section, error);
    }
  if (section->header.sh_type == SHT_RELR)
    read_packed_table (image, section);
  else if (section->header.sh_type == SHT_DYNAMIC)
    read_dynamic_section (image, section);
  return !is_relocation_table (section) || apply_table (image, section, error);
}

bool
relocate_mapped (Image *image, Error *error)
{
  image->has_all_relocations = image->type == ET_REL;
  FOR_EACH (section, image->sections)
    if (!relocate_with (image, section, error))
      return false;
  SORT (image->pointers);
  SORT (image->distances);
  SORT (image->open_fields);
  return true;
}

static bool
is_unmapped (const Section *section, const char *prefix)
{
  return section && !(section->header.sh_flags & SHF_ALLOC)
         && starts_with (section->name, prefix);
}

bool
load_unmapped (Image *image, const char *prefix, Error *error)
{
  FOR_EACH (section, image->sections)
    if (is_unmapped (section, prefix) && !section_load (image, section, error))
      return false;
  if (image->type == ET_REL)
    FOR_EACH (table, image->sections)
      if (is_unmapped (target_of (image, table), prefix)
          && !apply_table (image, table, error))
        return false;
  return true;
}
