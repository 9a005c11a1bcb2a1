/* SPDX-License-Identifier: GPL-3.0-or-later */
/* This lets link-time optimization run once, however often the linker does.
   GCC's lto-wrapper compiles the program, and prints the name of each object
   that it made.  The linker removes those as it ends.  So the first call keeps
   them in a store, and a later one writes them out again.

   For each object the store has its size as a size_t, its name with a zero
   byte, and its contents.  */

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "driver/process.h"
#include "driver/support.h"
#include "link/lto-wrapper.h"

static int
open_or_fail (const char *path, int flags)
{
  int file = open (path, flags | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (file < 0)
    fail ("cannot open '%s': %s", path, strerror (errno));
  return file;
}

static void
keep_object (int store, const char *name)
{
  struct text_buffer object = { 0 };
  int file = open_or_fail (name, O_RDONLY);
  read_all (file, &object);
  close (file);
  write_all (store, &object.length, sizeof object.length);
  write_all (store, name, strlen (name) + 1);
  write_all (store, object.bytes, object.length);
  buffer_free (&object);
}

static int
compile (int store, char **arguments)
{
  int answer = memory_file ();
  int status = run_program (arguments, answer, STDERR_FILENO);
  struct text_buffer names = { 0 };
  read_all (answer, &names);
  write_all (STDOUT_FILENO, names.bytes, names.length);
  for (char *rest = names.bytes, *name;
       status == EXIT_SUCCESS && (name = strsep (&rest, "\n"));)
    if (*name)
      keep_object (store, name);
  return status;
}

/* Under -save-temps the object is still there.  One that somebody else has put
   in its place is an error.  */
static void
restore_object (const char *name, const char *bytes, size_t size)
{
  struct stat status;
  if (lstat (name, &status) == 0 && status.st_uid == geteuid ())
    return;
  int file = open_or_fail (name, O_WRONLY | O_CREAT | O_EXCL);
  write_all (file, bytes, size);
  close (file);
}

int
main (int argc, char **arguments)
{
  if (!argc || !getenv (STORE_VARIABLE) || !getenv (WRAPPER_VARIABLE))
    fail ("this program is for seses-ld to run");
  int store = open_or_fail (getenv (STORE_VARIABLE), O_RDWR);
  arguments[0] = join (getenv (WRAPPER_VARIABLE), "");
  struct text_buffer kept = { 0 };
  read_all (store, &kept);
  if (!kept.length)
    return compile (store, arguments);
  for (const char *at = kept.bytes; at < kept.bytes + kept.length;)
    {
      size_t size;
      memcpy (&size, at, sizeof size);
      const char *name = at + sizeof size, *bytes = name + strlen (name) + 1;
      restore_object (name, bytes, size);
      puts (name);
      at = bytes + size;
    }
  return EXIT_SUCCESS;
}
