/* Straight asm whose addresses all come from its operands is guarded from
   ahead, like compiled code.  So a loop around it has no fence.  */
/* { dg-do run } */
/* { dg-modes "slh -O2" "slh-strong -O2" "slh -Os" "lvi -O2" "flow -O2" "full -O2" } */
/* { dg-final { scan-code-not add_words {lfence; (add|adc)} { target slh && -O2 } } } */

#include <stdlib.h>

__attribute__ ((noipa)) unsigned long
add_words (unsigned long *words, long count, unsigned long carry)
{
  for (long i = 0; i < count; i++)
    {
      unsigned long high = 0;
      __asm__ ("addq %2, %0; adcq $0, %1"
               : "+m"(words[i]), "+r"(high)
               : "r"(carry)
               : "cc");
      carry = high;
    }
  return carry;
}

/* The second load needs a guard between the two.  */
__attribute__ ((noipa)) long
chase (long **pointer)
{
  long value;
  __asm__ ("mov (%1), %0; mov (%0), %0" : "=r"(value) : "r"(pointer) : "memory");
  return value;
}

/* The address passes through the register of the poison.  */
__attribute__ ((noipa)) long
borrow (long **pointers, long count)
{
  long sum = 0;
  for (long i = 0; i < count; i++)
    __asm__ ("mov %1, %%r11; add (%%r11), %0"
             : "+r"(sum)
             : "r"(pointers[i])
             : "r11", "cc", "memory");
  return sum;
}

int
main (void)
{
  unsigned long words[] = { -1ul, -1ul, 5 };
  long one = 1, two = 2, *pointers[] = { &one, &two, &two };
  if (add_words (words, 3, 1) || words[0] || words[1] || words[2] != 6
      || chase (pointers + 1) != 2 || borrow (pointers, 3) != 5)
    abort ();
  return 0;
}
