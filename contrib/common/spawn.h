/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Running another program, for the driver, seses-ld and seses-as.  */

#ifndef SESES_COMMON_SPAWN_H
#define SESES_COMMON_SPAWN_H

/* Run COMMAND, which ends with a null pointer, and wait for it.  INPUT, OUTPUT
   and ERROR are the file descriptors that become its standard streams.  Return
   its status as waitpid gives it, or set errno and return -1.  */
int spawn_and_wait (char *const *command, int input, int output, int error);

#endif
