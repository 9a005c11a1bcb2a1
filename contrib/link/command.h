/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The command by which GCC would have linked.  */

#ifndef SESES_LINK_COMMAND_H
#define SESES_LINK_COMMAND_H

#include "common/words.h"
#include "core/options.h"

struct link_command
{
  const char *collect2;
  struct words arguments; /* With what their response files hold.  */
  bool has_response_file;
  struct seses_options options;
  const char *output;
  bool writes_dependencies;
};

/* Read the ARGUMENTS and GCC's environment, or exit with an error.  A pipe
   that the linker is to read becomes a file, which it can read twice.  */
void read_link_command (struct link_command *command, char **arguments);

/* Run collect2 with ARGUMENTS, as run_program does.  */
int run_linker (const struct link_command *command,
                const struct words *arguments, int out, int error);

#endif
