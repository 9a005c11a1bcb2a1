/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Answers what lies at an address of an image.  */

#include "elf/image.h"

#include <endian.h>
#include <string.h>

#define ANCHOR_REACH 256

Elf_Data *
section_data (const Image *image, size_t index)
{
  return elf_getdata (elf_getscn (image->elf, index), NULL);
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
