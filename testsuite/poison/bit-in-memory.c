/* A register that only the address of a `bts', `btr' or `btc' reads is live.
   A fork ahead of it must borrow another.  */
/* { dg-do run } */
/* { dg-modes "slh -O2" "slh-strong -O2" } */
/* { dg-final { scan-code set {test %r11,%r11; je; mov .*,%r11} } } */
/* { dg-final { scan-code set {btsq \$0x3e,\(%rcx\)} } } */

#include <stdlib.h>

#define CHANGE(name, operation)                                               \
  __attribute__ ((noipa)) void name (unsigned long *word, const int *wanted)  \
  {                                                                           \
    __asm__ volatile ("" : "+c"(word));                                       \
    if (wanted[2000] > 2)                                                     \
      *word operation (1ul << 62);                                            \
  }

CHANGE (set, |=)
CHANGE (reset, &= ~)
CHANGE (flip, ^=)

int
main (void)
{
  static const int wanted[] = { [2000] = 3 };
  unsigned long word = 0;
  set (&word, wanted);
  if (word != 1ul << 62)
    abort ();
  reset (&word, wanted);
  if (word)
    abort ();
  flip (&word, wanted);
  return word != 1ul << 62;
}
