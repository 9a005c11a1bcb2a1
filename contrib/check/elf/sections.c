/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reads the section headers, and loads sections in each form of compression
   that the toolchain writes: zlib, GNU's older .zdebug, and Zstandard.  */

#include "elf/sections.h"

#include <stdlib.h>
#include <string.h>
#include <zstd.h>

#define MAX_CODE_SIZE (UINT64_C (1) << 30)

/* ELFCOMPRESS_ZSTD, which libelf has only from 0.189 on, and as an option.  */
#define COMPRESSED_BY_ZSTD 2

/* As libelf assumes of zlib.  Less than a megabyte is no danger.  */
#define BEST_COMPRESSION 1032
#define SMALL_SECTION (1 << 20)

bool
damaged_elf (Error *error, const char *what)
{
  return fail (error, "truncated or damaged ELF file: %s", what);
}

bool
check_code_size (uint64_t size, Error *error)
{
  return size <= MAX_CODE_SIZE
         || fail (error, "a file may hold at most 1 GiB of code");
}

bool
has_contents (const GElf_Shdr *header)
{
  return header->sh_type != SHT_NOBITS && header->sh_type != SHT_NULL
         && header->sh_size != 0;
}

bool
read_sections (Image *image, size_t file_size, Error *error)
{
  size_t count, names, unclaimed = file_size;
  if (elf_getshdrnum (image->elf, &count) != 0 || count == 0
      || elf_getshdrstrndx (image->elf, &names) != 0)
    return damaged_elf (error, "cannot read its section headers");
  for (size_t i = 0; i < count; i++)
    {
      GElf_Shdr header;
      if (!gelf_getshdr (elf_getscn (image->elf, i), &header))
        return damaged_elf (error, "cannot read its section headers");
      const char *name = elf_strptr (image->elf, names, header.sh_name);
      if (!name)
        return damaged_elf (error, "cannot read its section names");
      if (has_contents (&header))
        {
          if (header.sh_size > unclaimed
              || header.sh_offset > file_size - header.sh_size)
            return damaged_elf (error, "a section lies outside the file");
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

/* Puts the plain bytes in the place of the compressed ones in DATA.  */
static bool
load_zstd (Image *image, Section *section, Elf_Scn *handle, uint64_t size)
{
  Elf_Data *data = elf_getdata (handle, NULL);
  size_t skipped = gelf_fsize (image->elf, ELF_T_CHDR, 1, EV_CURRENT);
  if (size > SMALL_SECTION && size / BEST_COMPRESSION > data->d_size)
    return false;
  uint8_t *bytes = allocate_zeroed (size, 2);
  if (ZSTD_decompress (bytes, size, (char *)data->d_buf + skipped,
                       data->d_size - skipped)
      != size)
    {
      free (bytes);
      return false;
    }
  section->original = memcpy (bytes + size, bytes, size);
  data->d_buf = section->bytes = bytes;
  data->d_size = section->size = size;
  data->d_type = ELF_T_BYTE;
  GElf_Shdr header = section->header;
  header.sh_flags &= ~SHF_COMPRESSED;
  return gelf_update_shdr (handle, &header);
}

bool
section_load (Image *image, Section *section, Error *error)
{
  if (section->bytes || !has_contents (&section->header))
    return true;
  Elf_Scn *handle = elf_getscn (image->elf, section - image->sections.items);
  bool ok = true;
  if (section->header.sh_flags & SHF_COMPRESSED)
    {
      GElf_Chdr packed;
      ok = gelf_getchdr (handle, &packed)
           && (packed.ch_type == COMPRESSED_BY_ZSTD
                   ? load_zstd (image, section, handle, packed.ch_size)
                   : elf_compress (handle, 0, 0) >= 0);
    }
  else if (!(section->header.sh_flags & SHF_ALLOC)
           && starts_with (section->name, ".zdebug_"))
    ok = elf_compress_gnu (handle, 0, 0) >= 0;
  if (!ok)
    return damaged_elf (error, "cannot decompress a section");
  if (section->bytes)
    return true;

  Elf_Data *data = elf_getdata (handle, NULL);
  if (!data || !data->d_buf)
    return damaged_elf (error, "cannot read a section");
  section->original = data->d_buf;
  section->size = data->d_size;
  section->bytes = data->d_buf;
  return true;
}

uint8_t *
bytes_to_relocate (Image *image, const Section *target)
{
  size_t index = target - image->sections.items;
  Section *section = &image->sections.items[index];
  if (section->bytes == section->original)
    section_data (image, index)->d_buf = section->bytes
        = duplicate (section->original, section->size);
  return section->bytes;
}
