/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Allocation that cannot fail, sorting by address, and reading whole files. */

#include "support.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

void
out_of_memory (void)
{
  /* Several threads may get here.  */
  flockfile (stderr);
  fputs ("seses-check: out of memory\n", stderr);
  _exit (EXIT_TROUBLE);
}

void
exit_if_library_ran_out (void)
{
  if (errno == ENOMEM)
    out_of_memory ();
}

static void *
must_have (void *memory)
{
  if (!memory)
    out_of_memory ();
  return memory;
}

void *
allocate_zeroed (size_t count, size_t size)
{
  return must_have (calloc (count ? count : 1, size));
}

void *
duplicate (const void *bytes, size_t size)
{
  return memcpy (must_have (malloc (size ? size : 1)), bytes, size);
}

char *
copy_string (const char *text)
{
  return text ? duplicate (text, strlen (text) + 1) : NULL;
}

char *
format_string (const char *format, ...)
{
  char *text;
  va_list arguments;
  va_start (arguments, format);
  int length = vasprintf (&text, format, arguments);
  va_end (arguments);
  return must_have (length < 0 ? NULL : text);
}

void
append_text (char **text, const char *format, ...)
{
  char *more;
  va_list arguments;
  va_start (arguments, format);
  int length = vasprintf (&more, format, arguments);
  va_end (arguments);
  size_t old = *text ? strlen (*text) : 0;
  *text = must_have (length < 0 ? NULL : realloc (*text, old + length + 1));
  memcpy (*text + old, more, length + 1);
  free (more);
}

void *
make_room (void *items, size_t count, size_t *capacity, size_t size)
{
  if (count < *capacity)
    return items;
  *capacity = count + count / 2 + 16;
  return must_have (reallocarray (items, *capacity, size));
}

static uint64_t
address_of (const void *items, size_t index, size_t size)
{
  uint64_t address;
  memcpy (&address, (const char *)items + index * size, sizeof address);
  return address;
}

static int
compare_places (const void *left, const void *right)
{
  const char *a = *(char *const *)left, *b = *(char *const *)right;
  uint64_t first = address_of (a, 0, 0), second = address_of (b, 0, 0);
  return first != second ? (first > second) - (first < second)
                         : (a > b) - (a < b);
}

/* The items can be most of the memory, so they are moved in place, along each
   cycle of the permutation.  */
void
sort_by_address (void *items, size_t count, size_t size)
{
  if (count < 2)
    return;
  char *first = items, *spare = allocate_zeroed (1, size);
  char **sources = allocate_zeroed (count, sizeof *sources);
  for (size_t i = 0; i < count; i++)
    sources[i] = first + i * size;
  qsort (sources, count, sizeof *sources, compare_places);

  for (size_t i = 0; i < count; i++)
    {
      char *start = first + i * size;
      memcpy (spare, start, size);
      for (size_t at = i; sources[at];)
        {
          char *source = sources[at];
          memcpy (first + at * size, source == start ? spare : source, size);
          sources[at] = NULL;
          at = (source - first) / size;
        }
    }
  free (sources);
  free (spare);
}

size_t
count_up_to (const void *items, size_t count, size_t size, uint64_t address)
{
  size_t low = 0, high = count;
  while (low < high)
    {
      size_t middle = low + (high - low) / 2;
      if (address_of (items, middle, size) <= address)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

bool
lists_address (const void *items, size_t count, size_t size, uint64_t address)
{
  size_t below = count_up_to (items, count, size, address);
  return below && address_of (items, below - 1, size) == address;
}

bool
starts_with (const char *text, const char *prefix)
{
  return strncmp (text, prefix, strlen (prefix)) == 0;
}

/* The result starts with a slash, which ".." cannot take back.  */
static char *
join_paths (const char *directory, const char *path)
{
  char *whole = format_string ("%s/%s", directory, path), *rest = whole;
  char *clean = allocate_zeroed (strlen (whole) + 2, 1), *end = clean;
  while (rest)
    {
      const char *name = strsep (&rest, "/");
      if (strcmp (name, "..") == 0)
        while (end > clean && *--end != '/')
          continue;
      else if (*name && strcmp (name, ".") != 0)
        end = stpcpy (stpcpy (end, "/"), name);
    }
  strcpy (end, end == clean ? "/" : "");
  free (whole);
  return clean;
}

char *
absolute_path (const char *path)
{
  char *here = *path == '/' ? NULL : getcwd (NULL, 0);
  char *whole = join_paths (here ? here : "", path);
  free (here);
  return whole;
}

char *
rooted_path (const char *path)
{
  return join_paths ("", path);
}

bool
fail (Error *error, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  vsnprintf (error->message, sizeof error->message, format, arguments);
  va_end (arguments);
  return false;
}

static bool
read_stream (FILE *stream, Contents *contents, Error *error)
{
  struct stat status;
  if (fstat (fileno (stream), &status) != 0)
    return fail (error, "%s", strerror (errno));
  if (S_ISCHR (status.st_mode) || S_ISBLK (status.st_mode))
    return fail (error, "is a device, not a file");

  /* A pipe has no size, so the buffer may have to grow.  */
  size_t capacity = (size_t)status.st_size + 1, size = 0;
  char *bytes = must_have (malloc (capacity));
  while ((size += fread (bytes + size, 1, capacity - size, stream))
         == capacity)
    bytes = make_room (bytes, size, &capacity, 1);
  if (ferror (stream))
    {
      fail (error, "%s", strerror (errno));
      free (bytes);
      return false;
    }
  bytes[size] = '\0';
  *contents = (Contents){ bytes, size };
  return true;
}

bool
read_file (const char *path, Contents *contents, Error *error)
{
  FILE *stream = fopen (path, "rb");
  if (!stream)
    {
      exit_if_library_ran_out ();
      return fail (error, "%s", strerror (errno));
    }
  bool ok = read_stream (stream, contents, error);
  fclose (stream);
  return ok;
}
