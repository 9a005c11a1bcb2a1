/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Runs the real assembler.  */

#ifndef SESES_AS_RUN_ASSEMBLER_H
#define SESES_AS_RUN_ASSEMBLER_H

#include "as/command.h"

struct assembler
{
  char *path; /* To be released with free.  */
  const struct command *command;
};

/* Become the assembler, with the user's arguments.  STANDARD_INPUT is what has
   been read from there, or null.  */
_Noreturn void hand_over (const struct assembler *assembler,
                          const struct text_buffer *standard_input);

/* Assemble the user's SOURCE into OBJECT with all its messages, or end the
   program.  */
void assemble_original (const struct assembler *assembler, struct slice source,
                        struct text_buffer *object);

/* Have the assembler read the user's files itself, for its messages, and end
   the program if it fails.  STANDARD_INPUT is what has been read from there.
 */
void show_messages (const struct assembler *assembler,
                    struct slice standard_input);

/* Whether SOURCE assembles, and no .space or .fill in it has a negative count.
   Such a count means that code has outgrown the room that was meant for
   it.  */
bool keeps_bounds (const struct assembler *assembler, struct slice source);

/* Assemble SOURCE into OBJECT in silence, and return whether that worked.  */
bool assemble_trial (const struct assembler *assembler, struct slice source,
                     struct text_buffer *object);

/* Assemble SOURCE into the file at OUTPUT, or end the program.  */
void assemble_hardened (const struct assembler *assembler, struct slice source,
                        const char *output);

/* The file that the assembler would write.  */
const char *object_path (const struct command *command);

#endif
