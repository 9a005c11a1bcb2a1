/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reads and writes whole files, and makes temporary ones.  */

#include "as/files.h"

#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "as/complain.h"

enum
{
  MAX_SOURCE_BYTES = 1 << 30
};

/* Only a regular file tells its size.  Any other is read up to the limit.  */
static bool
read_at_most (const char *path, size_t room, struct text_buffer *contents)
{
  FILE *file = strcmp (path, STANDARD_INPUT) ? fopen (path, "rb") : stdin;
  if (!file)
    return false;
  struct stat status;
  bool fits = fstat (fileno (file), &status) != 0 || !S_ISREG (status.st_mode)
              || (size_t)status.st_size <= room;
  char block[1 << 16];
  for (size_t count; fits && (count = fread (block, 1, sizeof block, file));
       room -= count)
    if ((fits = count <= room))
      buffer_append (contents, block, count);
  if (!fits)
    fail ("the source may hold at most 1 GiB, and passes that with %s",
          file == stdin ? "standard input" : path);
  bool is_read = !ferror (file);
  int cause = errno;
  if (file != stdin)
    fclose (file);
  errno = cause;
  return is_read;
}

bool
read_file (const char *path, struct text_buffer *contents)
{
  return read_at_most (path, SIZE_MAX, contents);
}

bool
read_source (const char *path, size_t earlier, struct text_buffer *contents)
{
  return read_at_most (
      path, earlier < MAX_SOURCE_BYTES ? MAX_SOURCE_BYTES - earlier : 0,
      contents);
}

static bool
write_all (FILE *file, struct slice contents)
{
  return file
         && fwrite (contents.start, 1, contents.length, file)
                == contents.length
         && fflush (file) == 0;
}

void
write_file (const char *path, struct slice contents)
{
  FILE *file = path ? fopen (path, "wb") : stdout;
  if (!write_all (file, contents) || (path && fclose (file) != 0))
    fail ("cannot write %s: %s", path ? path : "standard output",
          strerror (errno));
}

char *
new_temporary_file (void)
{
  const char *folder = getenv ("TMPDIR");
  struct text_buffer path = { 0 };
  buffer_printf (&path, "%s/seses-as-XXXXXX",
                 folder && *folder ? folder : "/tmp");
  int descriptor = mkstemp (path.bytes);
  if (descriptor < 0 || close (descriptor) != 0)
    fail ("cannot create %s: %s", path.bytes, strerror (errno));
  return path.bytes;
}

FILE *
file_holding (struct slice contents)
{
  char *path = new_temporary_file ();
  FILE *file = fopen (path, "w+be");
  unlink (path);
  if (!write_all (file, contents) || fseek (file, 0, SEEK_SET) != 0)
    fail ("cannot write %s: %s", path, strerror (errno));
  free (path);
  return file;
}

bool
is_same_file (const char *a, const char *b)
{
  struct stat first, second;
  return stat (a, &first) == 0 && stat (b, &second) == 0
         && S_ISREG (first.st_mode) && first.st_dev == second.st_dev
         && first.st_ino == second.st_ino;
}
