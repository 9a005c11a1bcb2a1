/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Usage: seses-lift OBJECT

   Print assembly for an object that GCC compiled, with a label for each place
   that is referred to, so that seses-as can harden it.  The build does that to
   the system's start files and libgcc, whose sources are not at hand.  It is
   not installed, and refuses what those files do not need.  */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driver/support.h"
#include "lift/frames.h"
#include "lift/references.h"

static void
print_section_head (const struct section *section)
{
  const Elf64_Shdr *header = section->header;
  printf (".section %s, \"", section->name);
  for (const char *flag = "w\1a\2x\4M\x10S\x20"; *flag; flag += 2)
    if (header->sh_flags & flag[1])
      putchar (flag[0]);
  printf ("\", @%u", header->sh_type);
  if (header->sh_flags & SHF_MERGE)
    printf (", %zu", (size_t)header->sh_entsize);
  printf ("\n.balign %zu\n", (size_t)header->sh_addralign);
}

static bool
has_name (const Elf64_Sym *symbol)
{
  int type = ELF64_ST_TYPE (symbol->st_info);
  return symbol->st_name && type != STT_SECTION && type != STT_FILE;
}

static void
declare_symbol (const struct object *object, const Elf64_Sym *symbol)
{
  static const char *const visibilities[]
      = { NULL, "internal", "hidden", "protected" };
  const char *name = object->strings + symbol->st_name;
  int type = ELF64_ST_TYPE (symbol->st_info);
  int binding = ELF64_ST_BIND (symbol->st_info);
  if (type == STT_FILE && *name)
    printf (".file \"%s\"\n", name);
  if (!has_name (symbol))
    return;

  /* Such a name has a version, or is of a kind that needs more than a label.
   */
  if (strchr (name, '@') || type > STT_FUNC || binding > STB_WEAK)
    fail ("the symbol %s is not supported", name);
  if (symbol->st_shndx != SHN_UNDEF)
    {
      place_at (object, symbol->st_shndx, symbol->st_value)->is_named = true;
      place_at (object, symbol->st_shndx, symbol->st_value + symbol->st_size)
          ->is_named
          = true;
    }
  if (binding != STB_LOCAL)
    printf (".%s %s\n", binding == STB_WEAK ? "weak" : "globl", name);
  if (ELF64_ST_VISIBILITY (symbol->st_other) != STV_DEFAULT)
    printf (".%s %s\n", visibilities[ELF64_ST_VISIBILITY (symbol->st_other)],
            name);
  if (type != STT_NOTYPE)
    printf (".type %s, @%s\n", name, type == STT_FUNC ? "function" : "object");
}

/* What ends at a place comes ahead of what starts there.  */
static void
print_place (const struct object *object, size_t section, size_t offset)
{
  const struct place *place = place_at (object, section, offset);
  const Elf64_Sym *end = object->symbols + object->symbol_count;
  if (place->ends_frame)
    puts (".cfi_endproc");
  if (place->is_named)
    {
      for (const Elf64_Sym *symbol = object->symbols; symbol < end; symbol++)
        if (has_name (symbol) && symbol->st_shndx == section && symbol->st_size
            && symbol->st_value + symbol->st_size == offset)
          printf (".size %1$s, . - %1$s\n", object->strings + symbol->st_name);
      for (const Elf64_Sym *symbol = object->symbols; symbol < end; symbol++)
        if (has_name (symbol) && symbol->st_shndx == section
            && symbol->st_value == offset)
          printf ("%s:\n", object->strings + symbol->st_name);
    }
  if (place->frame_directives)
    fputs (place->frame_directives, stdout);
  if (place->is_named)
    printf (LABEL_FORMAT ":\n", section, offset);
}

static void
walk_section (const struct object *object, size_t section, bool prints)
{
  size_t size = object->sections[section].header->sh_size;
  struct text_buffer line = { 0 };
  if (prints)
    print_section_head (&object->sections[section]);
  for (size_t offset = 0; offset < size;)
    {
      buffer_clear (&line);
      if (prints)
        print_place (object, section, offset);
      offset += spell_statement (object, section, offset, &line);
      if (prints)
        printf ("\t%s\n", buffer_text (&line));
    }
  if (prints)
    print_place (object, section, size);
  buffer_free (&line);
}

/* Code comes first, since it names the starts of the jump tables.  */
static void
walk_sections (const struct object *object, bool prints)
{
  for (int wants_code = 1; wants_code >= 0; wants_code--)
    for (size_t i = 0; i < object->section_count; i++)
      if (object->sections[i].places
          && is_code (&object->sections[i]) == wants_code)
        walk_section (object, i, prints);
}

static void
check_boundaries (const struct section *code)
{
  for (size_t i = 0; i < code->header->sh_size; i++)
    {
      const struct place *place = &code->places[i];
      if (!place->starts_instruction
          && (place->is_named || place->frame_directives || place->ends_frame))
        fail ("something refers to the inside of an instruction");
    }
}

int
main (int argc, char **argv)
{
  if (argc != 2)
    fail ("give one object");
  struct object object;
  read_object (&object, argv[1]);
  lift_frames (&object);
  puts (".intel_syntax noprefix");
  for (size_t i = 0; i < object.symbol_count; i++)
    declare_symbol (&object, &object.symbols[i]);
  walk_sections (&object, false);
  for (size_t i = 0; i < object.section_count; i++)
    if (is_code (&object.sections[i]))
      check_boundaries (&object.sections[i]);
  walk_sections (&object, true);
  if (fclose (stdout) != 0)
    fail ("cannot write the assembly");
  return EXIT_SUCCESS;
}
