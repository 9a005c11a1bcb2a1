/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The driver must work where seses is built with no libelf, so this reads the
   few tables that it needs by <elf.h> alone.  */

#include "link/output.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "driver/support.h"

static bool
holds (const struct output *output, size_t offset, size_t size)
{
  return offset <= output->size && size <= output->size - offset;
}

static bool
read_header (struct output *output)
{
  const Elf64_Ehdr *header = (const Elf64_Ehdr *)output->bytes;
  if (memcmp (header->e_ident, ELFMAG, SELFMAG)
      || header->e_ident[EI_CLASS] != ELFCLASS64
      || header->e_machine != EM_X86_64
      || (header->e_type != ET_EXEC && header->e_type != ET_DYN)
      || !header->e_shoff
      || !holds (output, header->e_shoff, sizeof (Elf64_Shdr)))
    return false;

  /* The first section holds what does not fit the header.  */
  const Elf64_Shdr *first = (Elf64_Shdr *)(output->bytes + header->e_shoff);
  output->sections = first;
  output->section_count = header->e_shnum ? header->e_shnum : first->sh_size;
  output->names = section_number (output, header->e_shstrndx == SHN_XINDEX
                                              ? first->sh_link
                                              : header->e_shstrndx);
  return output->section_count
         <= (output->size - header->e_shoff) / sizeof *first;
}

bool
open_output (struct output *output, const char *path)
{
  struct stat status;
  if (stat (path, &status) != 0 || !S_ISREG (status.st_mode)
      || (size_t)status.st_size < sizeof (Elf64_Ehdr))
    return false;
  int file = open (path, O_RDWR);
  *output = (struct output){ .size = status.st_size };
  output->bytes = file < 0 ? MAP_FAILED
                           : mmap (NULL, output->size, PROT_READ | PROT_WRITE,
                                   MAP_SHARED, file, 0);
  if (output->bytes == MAP_FAILED)
    fail ("cannot open '%s' to harden its stubs: %s", path, strerror (errno));
  close (file);
  if (read_header (output))
    return true;
  close_output (output);
  return false;
}

void
close_output (struct output *output)
{
  munmap (output->bytes, output->size);
}

void *
contents (const struct output *output, const Elf64_Shdr *section)
{
  return section && section->sh_type != SHT_NOBITS
                 && holds (output, section->sh_offset, section->sh_size)
             ? output->bytes + section->sh_offset
             : NULL;
}

const Elf64_Shdr *
section_number (const struct output *output, size_t number)
{
  return number < output->section_count ? &output->sections[number] : NULL;
}

const Elf64_Shdr *
section_at (const struct output *output, Elf64_Addr address)
{
  FOR_EACH_SECTION (section, output)
  if (section->sh_flags & SHF_ALLOC && contents (output, section)
      && address - section->sh_addr < section->sh_size)
    return section;
  return NULL;
}

unsigned char *
bytes_at (const struct output *output, Elf64_Addr address, size_t size)
{
  const Elf64_Shdr *section = section_at (output, address);
  if (!section || size > section->sh_addr + section->sh_size - address)
    return NULL;
  return output->bytes + section->sh_offset + (address - section->sh_addr);
}

const char *
string_at (const struct output *output, const Elf64_Shdr *table, size_t offset)
{
  const char *text = contents (output, table);
  return text && offset < table->sh_size
                 && memchr (text + offset, '\0', table->sh_size - offset)
             ? text + offset
             : "";
}

Elf64_Xword
dynamic_value (const struct output *output, Elf64_Sxword tag)
{
  FOR_EACH_SECTION (section, output)
  {
    const Elf64_Dyn *entries = contents (output, section);
    if (section->sh_type != SHT_DYNAMIC || !entries)
      continue;
    for (size_t i = 0; i < section->sh_size / sizeof *entries; i++)
      if (entries[i].d_tag == tag)
        return entries[i].d_un.d_val;
  }
  return 0;
}
