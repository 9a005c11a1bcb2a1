/* Before boot the call goes around its site, and after it through.  In the
   poison modes a fence ahead of the site is enough.  */

#include "boot.h"

#include <assert.h>

static const unsigned char *came_from;

static long
twice (long n)
{
  came_from = __builtin_return_address (0);
  return 2 * n;
}

long (*hook) (long) = twice;

__attribute__ ((noipa)) static long
call_hook (long n)
{
  long result;
  __asm__ volatile (ALTERNATIVE ("call *hook(%%rip)", "call .")
                    : "=a"(result), "+D"(n)
                    :
                    : "rcx", "rdx", "rsi", "r8", "r9", "r10", "r11", "memory");
  return result + 1;
}

int
main (void)
{
  assert (call_hook (3) == 7);
  if (!__builtin_strncmp (__SESES_MODE__, "slh", 3))
    assert (!__builtin_memcmp (came_from - 9, "\x0f\xae\xe8\xff\x15", 5));
  else
    assert (came_from[-2] == 0xff && (came_from[-1] & 0xf8) == 0xd0);
  boot ();
  hook = 0;
  assert (call_hook (4) == 9);
  assert (came_from[-5] == 0xe8);
}
