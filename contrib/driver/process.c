/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Runs programs, and moves bytes between files.  Any failure is fatal.  */

#include "driver/process.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/spawn.h"
#include "driver/support.h"

int
memory_file (void)
{
  int file = memfd_create ("seses", 0);
  if (file < 0)
    fail ("cannot make a temporary file: %s", strerror (errno));
  return file;
}

char *
path_of_file (int file)
{
  struct text_buffer path = { 0 };
  buffer_printf (&path, "/proc/self/fd/%d", file);
  return path.bytes;
}

void
write_all (int file, const void *bytes, size_t size)
{
  for (const char *at = bytes; size;)
    {
      ssize_t written = write (file, at, size);
      if (written < 0)
        fail ("cannot write: %s", strerror (errno));
      at += written;
      size -= written;
    }
}

void
read_all (int file, struct text_buffer *out)
{
  char block[1 << 16];
  lseek (file, 0, SEEK_SET);
  for (ssize_t size; (size = read (file, block, sizeof block));)
    if (size < 0)
      fail ("cannot read: %s", strerror (errno));
    else
      buffer_append (out, block, size);
}

void
copy_file (int from, int to)
{
  struct text_buffer text = { 0 };
  read_all (from, &text);
  write_all (to, text.bytes, text.length);
  buffer_free (&text);
}

int
run_program (char *const *command, int out, int error)
{
  int status = spawn_and_wait (command, STDIN_FILENO, out, error);
  if (status < 0)
    fail ("cannot run %s: %s", command[0], strerror (errno));
  if (WIFSIGNALED (status))
    raise (WTERMSIG (status));
  return WIFEXITED (status) ? WEXITSTATUS (status) : EXIT_FAILURE;
}
