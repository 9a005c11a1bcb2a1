/* SPDX-License-Identifier: GPL-3.0-or-later */
/* In `ccache seses-gcc -c x.c', ccache takes the driver for the whole
   compiler, and would go on serving old code after the plugin has changed.

   It learns what a compilation reads from the line markers of `-E', and from
   then on hashes those files.  So when ccache runs the preprocessor, the
   driver adds a marker for each tool.  The line number comes from the tool's
   size and time, for when ccache falls back on hashing the output itself.

   ccache sets no variable that only it would set, so the driver looks at its
   parent process.  */

#include "driver/ccache.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/spawn.h"
#include "driver/support.h"

bool
is_run_by_ccache (void)
{
  char link[64];
  snprintf (link, sizeof link, "/proc/%ld/exe", (long)getppid ());
  char *parent = realpath (link, NULL);
  bool is_ccache = parent && !strcmp (basename (parent), "ccache");
  free (parent);
  return is_ccache;
}

static void
print_marker (FILE *out, const char *tool)
{
  char *path = realpath (tool, NULL);
  struct stat status;
  if (path && stat (path, &status) == 0)
    {
      long long parts[]
          = { status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec };
      /* ccache gives the lines 1, 31 and 32 a meaning.  */
      for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        fprintf (out, "# 9%lld \"%s\"\n", parts[i] % 100000000, path);
    }
  free (path);
}

int
preprocess_for_ccache (const struct words *gcc, const char *output,
                       const struct words *tools)
{
  int status
      = spawn_and_wait (gcc->at, STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO);
  if (status < 0)
    fail ("cannot run %s: %s", gcc->at[0], strerror (errno));
  if (status != 0)
    return WIFEXITED (status) ? WEXITSTATUS (status) : EXIT_FAILURE;

  FILE *out = output && strcmp (output, "-") ? fopen (output, "a") : stdout;
  for (size_t i = 0; out && i < tools->count; i++)
    print_marker (out, tools->at[i]);
  if (!out || fclose (out) != 0)
    fail ("cannot write the preprocessor's output: %s", strerror (errno));
  return EXIT_SUCCESS;
}
