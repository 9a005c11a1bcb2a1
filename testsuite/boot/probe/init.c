/* SPDX-License-Identifier: 0BSD */
/* The first process of Linux.  It loads the probe, and keeps the machine up.
 */

#include <fcntl.h>
#include <sys/syscall.h>

void start (void);

/* The kernel is too small for the start-up code of the C library.  */
static long
system_call (long number, long first, long second, long third)
{
  __asm__ volatile("syscall"
                   : "+a"(number)
                   : "D"(first), "S"(second), "d"(third)
                   : "rcx", "r11", "memory");
  return number;
}

void
start (void)
{
  long module = system_call (SYS_open, (long)"/probe.ko", O_RDONLY, 0);
  if (system_call (SYS_finit_module, module, (long)"", 0) != 0)
    system_call (SYS_exit, 1, 0, 0);
  for (;;)
    system_call (SYS_pause, 0, 0, 0);
}
