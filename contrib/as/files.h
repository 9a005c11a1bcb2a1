/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Whole files in memory.  */

#ifndef SESES_AS_FILES_H
#define SESES_AS_FILES_H

#include <stdio.h>

#include "support/slice.h"

#define STANDARD_INPUT "-"

/* Append the file at PATH to CONTENTS, or set errno and return false.  */
bool read_file (const char *path, struct text_buffer *contents);

/* The same for one file of the source, after EARLIER bytes of other files.
   End the program if the total exceeds the size limit.  The size of a regular
   file is checked before it is read.  */
bool read_source (const char *path, size_t earlier,
                  struct text_buffer *contents);

/* Write CONTENTS to PATH, or to standard output if it is null.  */
void write_file (const char *path, struct slice contents);

/* A nameless file that holds CONTENTS and is ready to be read.  */
FILE *file_holding (struct slice contents);

/* The name of a new empty file, to be released with free.  */
char *new_temporary_file (void);

bool is_same_file (const char *a, const char *b);

#endif
