/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The command line.  Most of it belongs to the real assembler.  */

#ifndef SESES_AS_COMMAND_H
#define SESES_AS_COMMAND_H

#include "common/words.h"
#include "core/options.h"

struct command
{
  struct seses_options options;
  bool writes_source; /* -S.  */
  bool hardens_sls;
  bool replaces_fences; /* -mfence-as-lock-add=yes was given.  */
  bool has_no_warnings;
  bool has_fatal_warnings; /* By the assembler's option, or by -Werror.  */
  /* The command only asks the assembler for its version or help.  */
  bool asks_assembler;
  const char *assembler;    /* Null to look for one.  */
  const char *output;       /* Null if there is no -o.  */
  const char *dependencies; /* The file of --MD, or null.  */

  struct words inputs;
  struct words include_folders;

  /* Arguments for the real assembler, which is run several times.
     `for_assembler' has them all.  `for_every_run' has those that change what
     is assembled.  `for_first_run' has those that affect only messages, and
     `for_last_run' those that affect only the final output.  */
  struct words for_assembler;
  struct words for_every_run;
  struct words for_first_run;
  struct words for_last_run;

  /* The strings above point into these.  */
  struct words arguments;
  struct words compiler_arguments;
};

void read_command (struct command *command, int argc, char **argv);
void command_free (struct command *command);
void print_usage (void);

#endif
