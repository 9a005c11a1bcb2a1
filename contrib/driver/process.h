/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Running programs, and the files in memory that carry data between them.
   A file on disk would be left behind when the driver ends in exec, or when a
   link is killed.  */

#ifndef SESES_DRIVER_PROCESS_H
#define SESES_DRIVER_PROCESS_H

#include "common/words.h"

/* A new file, which the programs that we run inherit.  */
int memory_file (void);

/* A path by which they can open it.  */
char *path_of_file (int file);

void write_all (int file, const void *bytes, size_t size);

/* Append to OUT the rest of a pipe, or all of any other FILE.  */
void read_all (int file, struct text_buffer *out);

/* Write all of the file FROM to TO.  */
void copy_file (int from, int to);

/* Run COMMAND with the files OUT and ERROR for its standard output and error.
   Return its exit status, or end as it did if a signal killed it.  */
int run_program (char *const *command, int out, int error);

#endif
