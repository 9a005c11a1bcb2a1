/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The symbol tables of an image, and the addresses that stand for its
   undefined symbols.  */

#ifndef CHECK_SYMTAB_H
#define CHECK_SYMTAB_H

#include "elf/image.h"

/* Each undefined symbol gets a made-up address.  They lie this far apart, so
   that one symbol plus a small addend is not taken for another.  */
#define EXTERNAL_STRIDE 67

/* The section index of the full symbol table, or 0 in a stripped file.  */
size_t find_symtab (const Image *image);
size_t count_symbols (const Image *image, size_t table);

/* Reads entry INDEX of the symbol table in section TABLE, and turns its
   st_value into an address.  *HOME is the symbol's section, or null.  */
bool read_symbol (const Image *image, size_t table, size_t index,
                  GElf_Sym *symbol, const Section **home);

/* True if ADDRESS is that of an undefined symbol, with nothing added.  */
bool is_external (const Image *image, uint64_t address);

/* The name of the undefined symbol at ADDRESS, or null.  */
const char *external_name (const Image *image, uint64_t address);

#endif
