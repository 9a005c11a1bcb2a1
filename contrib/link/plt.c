/* SPDX-License-Identifier: GPL-3.0-or-later */
/* GNU ld, gold, lld and mold lay a PLT out in several ways, from three kinds
   of piece.  Each may start with endbr64, and a jump may have a bnd prefix.

     entry     [mov $N, %r11d]  jmp *SLOT(%rip)
     lazy      push $N          jmp head
     head      [push %r11]      push GOT+8(%rip)    jmp *GOT+16(%rip)

   Only the entries are named from outside.  */

#include "link/plt.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "driver/support.h"
#include "support/memory.h"

struct reader
{
  const unsigned char *at, *end;
  Elf64_Addr address;
};

/* Step over the instruction that starts with the string OPCODE and has MORE
   bytes behind that, if it comes next.  */
#define TAKE(reader, opcode, more)                                            \
  take (reader, opcode, sizeof opcode - 1, more)

static bool
take (struct reader *reader, const char *opcode, size_t length, size_t more)
{
  if ((size_t)(reader->end - reader->at) < length + more
      || memcmp (reader->at, opcode, length))
    return false;
  reader->at += length + more;
  reader->address += length + more;
  return true;
}

static bool
take_padding (struct reader *reader)
{
  return TAKE (reader, "\xcc", 0) || TAKE (reader, "\x90", 0)
         || TAKE (reader, "\0", 0) || TAKE (reader, "\x66\x90", 0)
         || TAKE (reader, "\x0f\x1f\x00", 0)
         || TAKE (reader, "\x0f\x1f\x40", 1)
         || TAKE (reader, "\x0f\x1f\x44", 2)
         || TAKE (reader, "\x66\x0f\x1f\x44", 2);
}

/* Return the slot of a jump through memory, or 0 if none comes next.  */
static Elf64_Addr
take_jump (struct reader *reader)
{
  if (!TAKE (reader, "\xff\x25", 4) && !TAKE (reader, "\xf2\xff\x25", 4))
    return 0;
  int32_t distance;
  memcpy (&distance, reader->at - sizeof distance, sizeof distance);
  return reader->address + distance;
}

static bool
read_piece (struct plt *plt, struct reader *reader)
{
  struct plt_entry entry = { .address = reader->address };
  entry.has_end_branch = TAKE (reader, "\xf3\x0f\x1e\xfa", 0);
  if (TAKE (reader, "\x68", 4))
    return TAKE (reader, "\xe9", 4) || TAKE (reader, "\xf2\xe9", 4);
  if (TAKE (reader, "\xff\x35", 4) || TAKE (reader, "\x41\x53\xff\x35", 4))
    return take_jump (reader);
  TAKE (reader, "\x41\xbb", 4);
  if (!(entry.slot = take_jump (reader)))
    return false;
  plt->entries
      = reserve (plt->entries, &plt->capacity, plt->count + 1, sizeof entry);
  entry.name = "";
  plt->entries[plt->count++] = entry;
  return true;
}

static bool
read_section (struct plt *plt, const struct output *output,
              const Elf64_Shdr *section, struct stretch ours)
{
  /* A call through a TLS descriptor leaves no register free.  */
  Elf64_Addr kept = dynamic_value (output, DT_TLSDESC_PLT);
  const unsigned char *bytes = contents (output, section);
  struct reader reader = { bytes, bytes + section->sh_size, section->sh_addr };
  while (reader.at < reader.end)
    {
      Elf64_Addr start = reader.address;
      if (ours.size && start == ours.address
          && take (&reader, "", 0, ours.size))
        continue;
      if (!take_padding (&reader) && !read_piece (plt, &reader))
        return false;
      if (kept && start == kept)
        continue;
      plt->code = reserve (plt->code, &plt->code_capacity, plt->code_count + 1,
                           sizeof *plt->code);
      plt->code[plt->code_count++]
          = (struct stretch){ start, reader.address - start };
    }
  return true;
}

static int
compare_slots (const void *first, const void *second)
{
  const struct plt_entry *a = first, *b = second;
  return (a->slot > b->slot) - (a->slot < b->slot);
}

static const char *
symbol_name (const struct output *output, const Elf64_Shdr *relocations,
             size_t number)
{
  const Elf64_Shdr *table = section_number (output, relocations->sh_link);
  const Elf64_Sym *symbols = contents (output, table);
  if (!symbols || number >= table->sh_size / sizeof *symbols)
    return "";
  return string_at (output, section_number (output, table->sh_link),
                    symbols[number].st_name);
}

static void
read_relocations (struct plt *plt, const struct output *output,
                  const Elf64_Shdr *section)
{
  const Elf64_Rela *relocations = contents (output, section);
  Elf64_Addr first_lazy = dynamic_value (output, DT_JMPREL);
  size_t lazy_size = dynamic_value (output, DT_PLTRELSZ);
  for (size_t i = 0; i < section->sh_size / sizeof *relocations; i++)
    {
      struct plt_entry key = { .slot = relocations[i].r_offset };
      struct plt_entry *entry = bsearch (&key, plt->entries, plt->count,
                                         sizeof key, compare_slots);
      if (!entry)
        continue;
      Elf64_Xword info = relocations[i].r_info;
      size_t offset = section->sh_addr + i * sizeof *relocations - first_lazy;
      entry->name
          = join (ELF64_R_TYPE (info) == R_X86_64_IRELATIVE
                      ? "ifunc"
                      : symbol_name (output, section, ELF64_R_SYM (info)),
                  "");
      entry->is_lazy = ELF64_R_TYPE (info) == R_X86_64_JUMP_SLOT
                       && offset < lazy_size && plt->got;
      entry->relocation = offset / sizeof *relocations;
    }
}

bool
read_plt (struct plt *plt, const struct output *output, struct stretch ours)
{
  *plt = (struct plt){ .got = dynamic_value (output, DT_PLTGOT) };
  FOR_EACH_SECTION (section, output)
  if (section->sh_flags & SHF_EXECINSTR && contents (output, section)
      && is_among (string_at (output, output->names, section->sh_name),
                   ".plt .plt.got .plt.sec .iplt")
      && !read_section (plt, output, section, ours))
    return false;
  if (!plt->count)
    return true;
  qsort (plt->entries, plt->count, sizeof *plt->entries, compare_slots);
  FOR_EACH_SECTION (section, output)
  if (section->sh_type == SHT_RELA && section->sh_flags & SHF_ALLOC
      && contents (output, section))
    read_relocations (plt, output, section);
  return true;
}

bool
plts_match (const struct plt *a, const struct plt *b)
{
  if (a->count != b->count)
    return false;
  for (size_t i = 0; i < a->count; i++)
    if (a->entries[i].is_lazy != b->entries[i].is_lazy
        || a->entries[i].has_end_branch != b->entries[i].has_end_branch
        || strcmp (a->entries[i].name, b->entries[i].name))
      return false;
  return true;
}
