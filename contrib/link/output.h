/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The file that the linker has written, mapped so that it can be changed.  */

#ifndef SESES_LINK_OUTPUT_H
#define SESES_LINK_OUTPUT_H

#include <elf.h>
#include <stdbool.h>
#include <stddef.h>

struct output
{
  unsigned char *bytes;
  size_t size;
  const Elf64_Shdr *sections;
  size_t section_count;
  const Elf64_Shdr *names;
};

#define FOR_EACH_SECTION(section, output)                                     \
  for (const Elf64_Shdr *section = (output)->sections;                        \
       section < (output)->sections + (output)->section_count; section++)

/* False unless PATH is a program or a shared library for x86-64.  */
bool open_output (struct output *output, const char *path);
void close_output (struct output *output);

/* The bytes of SECTION, or null if the file does not hold them.  */
void *contents (const struct output *output, const Elf64_Shdr *section);

/* Null if there is no such section.  */
const Elf64_Shdr *section_number (const struct output *output, size_t number);
const Elf64_Shdr *section_at (const struct output *output, Elf64_Addr address);

/* The bytes that are loaded at ADDRESS, or null if there are not SIZE.  */
unsigned char *bytes_at (const struct output *output, Elf64_Addr address,
                         size_t size);

/* The string at OFFSET in the string table TABLE, or else an empty one.  */
const char *string_at (const struct output *output, const Elf64_Shdr *table,
                       size_t offset);

/* The value of the dynamic section's entry with TAG, or else 0.  */
Elf64_Xword dynamic_value (const struct output *output, Elf64_Sxword tag);

#endif
