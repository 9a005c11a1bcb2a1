/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The driver's command line: which words are its own, and what the others ask
   of GCC.  */

#ifndef SESES_DRIVER_COMMAND_H
#define SESES_DRIVER_COMMAND_H

#include "common/words.h"
#include "core/options.h"

#define PLUGIN_PREFIX "-fplugin-arg-seses-"
#define STORE_BYPASS_OPTION "--seses-disable-store-bypass"

/* What a command may ask for, as far as that changes what the driver adds.  */
enum request
{
  ASKS_HELP = 1 << 0,
  ASKS_PREPROCESSING = 1 << 1,
  ASKS_NO_OBJECT = 1 << 2,
  ASKS_NO_LINK = 1 << 3,
  /* It does without some system headers or libraries.  */
  ASKS_NO_SYSTEM = 1 << 4,
  ASKS_STATIC_PIE = 1 << 5,
  ASKS_STATIC = 1 << 6,
  ASKS_SHARED = 1 << 7,
  ASKS_I386 = 1 << 8,
  ASKS_X32 = 1 << 9,
  ASKS_NO_PIC = 1 << 10,
  ASKS_SYSROOT = 1 << 11,
  ASKS_NO_START_FILES = 1 << 12,
  ASKS_PIE = 1 << 13,
  ASKS_RETPOLINES = 1 << 14
};

struct command
{
  struct words for_gcc;    /* All words but our own, in their order.  */
  struct words settings;   /* The plugin's arguments, each as KEY=VALUE.  */
  struct words for_linker; /* What -Wl, -Xlinker and -z pass on.  */
  struct seses_options options;
  char *runtime; /* Null for none, as are the next three.  */
  char *output;
  char *plugin; /* The path by which pkg-config's specs file loads it.  */
  char *assembly_file; /* The last input that only seses-as can harden.  */
  unsigned requests;
  bool disables_store_bypass;
  bool has_input;
  bool lacks_value; /* It ends with an option that needs one.  */
  bool names_start_file;
};

/* Read the ARGUMENTS, which end with a null pointer, or exit with an error. */
void read_command (struct command *command, char **arguments);

#endif
