/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Source lines, from a file's debug information or from its debug file.  */

#ifndef CHECK_LINES_H
#define CHECK_LINES_H

#include "elf/image.h"

typedef struct
{
  uint64_t address;
  const char *file; /* Null where a sequence ends.  */
  /* The directory that FILE is relative to, or null.  */
  const char *directory;
  int line;
} SourceLine;

/* Read on first use.  */
typedef struct
{
  bool is_read;
  struct Dwarf *dwarf;
  VECTOR (SourceLine) lines;
} SourceLines;

/* Null if there is none.  */
const SourceLine *source_line (SourceLines *lines, Image *image,
                               uint64_t address);
void source_lines_free (SourceLines *lines);

#endif
