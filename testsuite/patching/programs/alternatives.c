/* Each variant runs, and one fence ahead of a site serves them all.  */

#include "boot.h"

#include <assert.h>

__attribute__ ((noipa)) static long
loads (long **p)
{
  long value;
  __asm__ volatile (ALTERNATIVE ("mov (%1), %0", "mov 8(%1), %0")
                    : "=r"(value)
                    : "r"(*p)
                    : "memory");
  return value;
}

/* The replacement is mov 8(%rdi), %rax.  */
__attribute__ ((noipa)) static long
bytes (long **p)
{
  long value;
  __asm__ volatile (ALTERNATIVE (".byte 0x48, 0x8b, 0x07",
                                 ".byte 0x48, 0x8b, 0x47, 8")
                    : "=a"(value)
                    : "D"(*p)
                    : "memory");
  return value;
}

/* The lfence is gone after boot, so the load behind it needs its own.  */
__attribute__ ((noipa)) static long
loses_barrier (long **p)
{
  long *inner = *p;
  __asm__ volatile (ALTERNATIVE ("lfence", "") : "+r"(inner));
  return *inner;
}

__attribute__ ((noipa)) static long
has_feature (long **p)
{
  __asm__ goto (ALTERNATIVE ("", "jmp %l0") : : : : present);
  return 0;
present:
  return **p;
}

int
main (void)
{
  long values[] = { 1, 2 }, *p = values;
  assert (loads (&p) == 1 && bytes (&p) == 1 && has_feature (&p) == 0);
  boot ();
  assert (loads (&p) == 2 && bytes (&p) == 2 && has_feature (&p) == 1);
  assert (loses_barrier (&p) == 1);
}
