/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Making an image of an ELF file.  */

#ifndef CHECK_LOAD_H
#define CHECK_LOAD_H

#include "elf/image.h"

#define CODE_IS_REMOVED                                                       \
  "its code has been removed, as in a separate debug file; check the "        \
  "program itself"

/* Fails, with what the file is, unless BYTES are the start of an ELF file.  */
bool check_magic (const char *bytes, size_t size, Error *error);

/* True, with a message, if BYTES start an ELF file for another kind of
   machine.  */
bool is_foreign (const char *bytes, size_t size, Error *error);

/* BYTES must be aligned and outlive the image.  Call image_close whatever
   the result.  */
bool image_open (Image *image, char *bytes, size_t size, Error *error);

/* Gives the image its separate debug file, and that file's symbols if it has
   been stripped of its own.  */
bool image_add_debug_file (Image *image, char *bytes, size_t size,
                           Error *error);
void image_close (Image *image);

#endif
