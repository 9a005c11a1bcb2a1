/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the operations of every library need.  */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "driver.h"

void
fail (const char *problem, const char *subject)
{
  fprintf (stderr, "driver: %s: %s\n", problem, subject);
  exit (EXIT_FAILURE);
}

void *
allocate (size_t size)
{
  const size_t alignment = _Alignof(struct bytes);
  void *memory = aligned_alloc (alignment, (size / alignment + 1) * alignment);
  REQUIRE (memory);
  return memset (memory, 0, size);
}

/* The top byte of a linear congruential generator.  */
void
fill_reproducibly (void *buffer, size_t length)
{
  static uint64_t state;
  uint8_t *bytes = buffer;
  for (size_t i = 0; i < length; i++)
    {
      state = state * 6364136223846793005u + 1442695040888963407u;
      bytes[i] = state >> 56;
    }
}

void
set_result (struct bytes *result, uint64_t value)
{
  memcpy (result->data, &value, sizeof value);
  result->length = sizeof value;
}

void
save_fixture (const char *name, const void *data, size_t length)
{
  FILE *file = fopen (name, "wb");
  if (!file || fwrite (data, 1, length, file) != length || fclose (file) != 0)
    fail ("cannot write the fixture", name);
}

uint8_t *
load_fixture (const char *name, size_t *length)
{
  struct stat status;
  FILE *file = fopen (name, "rb");
  if (!file || fstat (fileno (file), &status) != 0)
    fail ("run `prepare' in this directory to create the fixture", name);

  *length = status.st_size;
  uint8_t *data = allocate (*length);
  if (fread (data, 1, *length, file) != *length)
    fail ("cannot read the fixture", name);
  fclose (file);
  return data;
}
