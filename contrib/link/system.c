/* SPDX-License-Identifier: GPL-3.0-or-later */
/* contrib/lift makes the copies, and lists the paths of their originals.  A
   copy is used only where the linker would read just that original.  So
   another ABI, a sysroot, a runtime or the user's own -B and -L keep their
   files.  */

#include "link/system.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "driver/support.h"

#define PASS_THROUGH "-plugin-opt=-pass-through="

struct system
{
  struct words originals;
  struct words library_folders;
  const char *folder; /* Of the copies.  */
  bool is_static;
};

static bool
is_same_file (const char *first, const char *second)
{
  struct stat a, b;
  return stat (first, &a) == 0 && stat (second, &b) == 0
         && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

static bool
is_original (const struct system *system, const char *path)
{
  for (size_t i = 0; path && i < system->originals.count; i++)
    if (!strcmp (basename (path), basename (system->originals.at[i]))
        && is_same_file (path, system->originals.at[i]))
      return true;
  return false;
}

/* The file that the linker takes for -lNAME, or null.  */
static char *
find_library (const struct system *system, const char *name)
{
  static const char *const suffixes[] = { ".so", ".a" };
  for (size_t i = 0; i < system->library_folders.count; i++)
    for (size_t j = system->is_static; j < 2; j++)
      {
        struct text_buffer path = { 0 };
        buffer_printf (&path, "%s/lib%s%s", system->library_folders.at[i],
                       name, suffixes[j]);
        if (access (path.bytes, F_OK) == 0)
          return path.bytes;
        buffer_free (&path);
      }
  return NULL;
}

/* libc.so is a script that names the static part, so that copy goes ahead of
   it.  What is passed through is searched once more after LTO.  mold cannot
   take a path there, so the copies have names of their own.  */
static void
add_argument (struct words *words, const struct system *system,
              const char *word)
{
  const char *passed = after (word, PASS_THROUGH);
  const char *input = passed ? passed : word;
  const char *path = is_among (input, "-lc -lgcc")
                         ? find_library (system, input + 2)
                         : input;
  if (!is_original (system, path))
    add_word (words, word);
  else if (!after (basename (path), "lib"))
    add_word (words, join (system->folder, basename (path)));
  else
    {
      bool is_libc = !strcmp (basename (path), "libc.so");
      add_word (words, join (passed ? PASS_THROUGH : "",
                             is_libc ? "-lseses-c_nonshared" : "-lseses-gcc"));
      if (is_libc)
        add_word (words, word);
    }
}

struct words
with_hardened_copies (const struct words *arguments,
                      const struct policy *policy)
{
  bool is_flow_enough = level_covers (LEVEL_FLOW, policy->mode.base);
  struct system system = {
    .folder = installed_file (is_flow_enough ? "system/flow/" : "system/full/")
  };
  size_t size;
  char *list = read_regular_file (installed_file ("system/originals"), &size);
  for (const char *line; (line = strsep (&list, "\n"));)
    add_word (&system.originals, line);
  for (size_t i = 0; i < arguments->count; i++)
    {
      const char *word = arguments->at[i], *folder = after (word, "-L");
      if (is_among (word, "-L --library-path") && i + 1 < arguments->count)
        folder = arguments->at[i + 1];
      else if (!folder)
        folder = after (word, "--library-path=");
      if (folder)
        add_word (&system.library_folders, folder);
      system.is_static |= is_among (word, "-static --static");
    }

  struct words words = { 0 };
  if (system.originals.count)
    add_word (&words, join ("-L", system.folder));
  for (size_t i = 0; i < arguments->count; i++)
    add_argument (&words, &system, arguments->at[i]);
  return words;
}
