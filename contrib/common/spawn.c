/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Runs a program with posix_spawnp, and waits for it.  */

#include "common/spawn.h"

#include <errno.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

/* A stream that is not redirected is left alone, since it may be closed.  */
static void
redirect (posix_spawn_file_actions_t *actions, int file, int stream)
{
  if (file != stream)
    posix_spawn_file_actions_adddup2 (actions, file, stream);
}

int
spawn_and_wait (char *const *command, int input, int output, int error)
{
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init (&actions);
  redirect (&actions, input, STDIN_FILENO);
  redirect (&actions, output, STDOUT_FILENO);
  redirect (&actions, error, STDERR_FILENO);
  pid_t child;
  int cause
      = posix_spawnp (&child, command[0], &actions, NULL, command, environ);
  posix_spawn_file_actions_destroy (&actions);
  int status = 0;
  while (!cause && waitpid (child, &status, 0) < 0)
    cause = errno == EINTR ? 0 : errno;
  errno = cause;
  return cause ? -1 : status;
}
