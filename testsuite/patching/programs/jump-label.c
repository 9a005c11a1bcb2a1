/* The nop keeps its place in the table, and its target is fenced.  */

#include "boot.h"

#include <assert.h>

__attribute__ ((noipa)) static long
traced (long **p)
{
  __asm__ goto ("1: .byte 0x0f, 0x1f, 0x44, 0x00, 0x00\n"
                ".pushsection switches, \"a\"; .long 1b - ., %l0 - .\n"
                ".popsection"
                :
                :
                :
                : on);
  return 0;
on:
  return **p;
}

int
main (void)
{
  long value = 7, *p = &value;
  assert (traced (&p) == 0);
  boot ();
  assert (traced (&p) == 7);
}
