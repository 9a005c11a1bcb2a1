/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reads the sections that are loaded, their relocations, and the symbols.  */

#include "lift/object.h"

#include <fcntl.h>
#include <string.h>

#include "driver/support.h"
#include "support/memory.h"

struct place *
place_at (const struct object *object, size_t section, size_t offset)
{
  if (section >= object->section_count || !object->sections[section].places
      || offset > object->sections[section].header->sh_size)
    fail ("something refers to no place in a loaded section");
  return &object->sections[section].places[offset];
}

static void
read_section (struct section *section, Elf *elf, size_t number, size_t names)
{
  Elf_Scn *handle = elf_getscn (elf, number);
  const Elf64_Shdr *header = elf64_getshdr (handle);
  const Elf_Data *data = elf_getdata (handle, NULL);
  const char *name = header ? elf_strptr (elf, names, header->sh_name) : NULL;
  if (!name)
    fail ("%s", elf_errmsg (-1));
  *section = (struct section){ name, header, data ? data->d_buf : NULL, NULL };
  if (!(header->sh_flags & SHF_ALLOC) && strncmp (name, ".note.GNU-", 10))
    return;
  if (header->sh_flags & (SHF_GROUP | SHF_TLS | SHF_LINK_ORDER))
    fail ("the section %s has flags that are not supported", name);

  /* SFrame would no longer fit the code, and nothing needs it.  */
  if (strcmp (name, ".sframe"))
    section->places = allocate (header->sh_size + 1, sizeof (struct place));
}

static void
read_relocations (struct object *object, const struct section *table)
{
  size_t target = table->header->sh_info;
  if (target < object->section_count && !object->sections[target].places)
    return;
  const Elf64_Rela *relocations = (const Elf64_Rela *)table->bytes;
  for (size_t i = 0; i < table->header->sh_size / sizeof *relocations; i++)
    {
      struct place *place = place_at (object, target, relocations[i].r_offset);
      if (place->relocation
          || ELF64_R_SYM (relocations[i].r_info) >= object->symbol_count)
        fail ("%s has a relocation that is not supported", table->name);
      place->relocation = &relocations[i];
    }
}

void
read_object (struct object *object, const char *path)
{
  *object = (struct object){ 0 };
  elf_version (EV_CURRENT);
  Elf *elf = elf_begin (open (path, O_RDONLY), ELF_C_READ, NULL);
  const Elf64_Ehdr *header = elf64_getehdr (elf);
  size_t names;
  if (!header || header->e_type != ET_REL || header->e_machine != EM_X86_64
      || elf_getshdrnum (elf, &object->section_count) != 0
      || elf_getshdrstrndx (elf, &names) != 0)
    fail ("'%s' is not an object for x86-64", path);
  object->sections = allocate (object->section_count, sizeof (struct section));
  const struct section *end = object->sections + object->section_count;
  for (size_t i = 0; i < object->section_count; i++)
    read_section (&object->sections[i], elf, i, names);
  for (const struct section *table = object->sections; table < end; table++)
    if (table->header->sh_type == SHT_SYMTAB)
      {
        object->symbols = (const Elf64_Sym *)table->bytes;
        object->symbol_count = table->header->sh_size / sizeof (Elf64_Sym);
        object->strings = elf_strptr (elf, table->header->sh_link, 0);
      }
  for (const struct section *table = object->sections; table < end; table++)
    if (table->header->sh_type == SHT_RELA)
      read_relocations (object, table);
}
