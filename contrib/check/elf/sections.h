/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The sections of an ELF file, and their bytes.  */

#ifndef CHECK_SECTIONS_H
#define CHECK_SECTIONS_H

#include "elf/image.h"

/* Fills IMAGE->sections from the headers.  */
bool read_sections (Image *image, size_t file_size, Error *error);
bool has_contents (const GElf_Shdr *header);

/* Gives the section its bytes, decompressed.  */
bool section_load (Image *image, Section *section, Error *error);

/* Returns a writable copy of the bytes of TARGET, which must be loaded.  From
   then on the section and libelf both use that copy.  */
uint8_t *bytes_to_relocate (Image *image, const Section *target);

/* Fails if SIZE is more code than one file may hold.  */
bool check_code_size (uint64_t size, Error *error);

/* Says that WHAT is wrong with the file, and returns false.  */
bool damaged_elf (Error *error, const char *what);

#endif
