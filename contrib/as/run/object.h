/* SPDX-License-Identifier: GPL-3.0-or-later */
/* An ELF object that the assembler has just written.  */

#ifndef SESES_AS_RUN_OBJECT_H
#define SESES_AS_RUN_OBJECT_H

#include <gelf.h>

#include "support/slice.h"

struct object
{
  struct text_buffer image;
  Elf *elf;
};

/* Start to read the image of OBJECT, or end the program.  */
void open_object (struct object *object);
void close_object (struct object *object);

unsigned address_bytes (const struct object *object);
bool is_64_bit_code (const struct object *object);

/* The contents of the section called NAME; empty if there is none.  */
struct slice section_named (const struct object *object, const char *name);

/* The string at OFFSET in the section TABLE, or else an empty one.  */
const char *string_at (const struct object *object, size_t table,
                       size_t offset);

/* Read entry INDEX of DATA, a table of relocations with or without addends. */
bool read_relocation (Elf_Data *data, int index, GElf_Rela *relocation);

struct symbol_reader
{
  Elf_Data *table, *long_indexes;
  size_t names; /* The section that holds them.  */
  size_t count;
};

struct symbol_reader symbols_of (const struct object *object);

/* Read the symbol NUMBER, if there is one.  *SECTION is 0 if it lies in none.
 */
bool read_symbol (const struct symbol_reader *symbols, size_t number,
                  GElf_Sym *symbol, size_t *section);

struct object_symbol
{
  const char *name;
  bool is_executable;
  struct slice bytes; /* From the symbol to the end of its section.  */
};

void visit_symbols (const struct object *object,
                    void (*visit) (void *visitor,
                                   const struct object_symbol *symbol),
                    void *visitor);

/* Whether A and B have the same bytes with the same relocations, in all but
   their debug information.  */
bool objects_match (const struct object *a, const struct object *b);

#endif
