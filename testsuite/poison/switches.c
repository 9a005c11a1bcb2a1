/* A case checks the index of its jump, with no fence to fall back on.  So each
   entry of a table must reach a check of its own index: those that share a
   case, fill a hole, or lead to where other code runs on.  */
/* { dg-do run } */
/* { dg-modes "slh -O2 -fPIE -pie" "slh -O2 -fno-pie -no-pie" "slh-strong -O2" "slh -Os" "slh -O2 -masm=intel" "slh -O2 -fcf-protection -mcet-switch" } */
/* { dg-final { scan-code pick {sub \$0x3,%r11; cmovne} { target -O2 && !-mcet-switch } } } */
/* { dg-final { scan-code-not sparse {sub \$0x[0-9a-f]*,%r11} { target -O2 } } } */
/* { dg-final { scan-code compare {cmp; mov %r11,; cmov; cmov.*%r11; test %r11,%r11; je; mov .*,%r11} { target -O2 } } } */

#include <stdlib.h>

static long cells[] = { 1, 2, 3, 4, 5, 6, 7, 80 };
static volatile int hits;

#define CHASE(n) (p[p[n]])

__attribute__ ((noipa)) long
pick (int key, const long *p)
{
  long sum = 0;
  switch (key)
    {
    case 10:
      sum = CHASE (0);
      /* Fall through.  */
    case 11:
      return sum + CHASE (1);
    case 12:
    case 15:
    case 16:
      hits++;
      return CHASE (2);
    case 13:
      return CHASE (3) * 10;
    case 18:
      return CHASE (4) * 100;
    case 19:
      return CHASE (5) * 1000;
    default:
      return CHASE (6);
    }
}

/* So many stubs are not worth their bytes.  */
__attribute__ ((noipa)) long
sparse (unsigned char key, const long *p)
{
  switch (key)
    {
    case 0 ... 20:
      return CHASE (0) + hits;
    case 21 ... 30:
      return CHASE (1) * 3;
    case 31:
      return CHASE (2) * 5;
    case 32:
      return CHASE (3) * 7;
    case 33:
      return CHASE (4) * 11;
    case 34:
      return CHASE (5) * 13;
    case 35:
      return CHASE (6) * 17;
    default:
      return -1;
    }
}

__attribute__ ((noipa)) int
compare (const unsigned char *a, const unsigned char *b)
{
  for (int length = 0;; length++)
    if (a[length] != b[length])
      return length;
}

int
main (void)
{
  static const long picked[] = { 80, 5, 3, 4, 50, 80, 4, 4, 80, 600, 7000, 80 };
  for (int key = 9; key <= 20; key++)
    if (pick (key, cells) != picked[key - 9])
      abort ();
  static const long tail[] = { 9, 20, 35, 66, 91, 1360, -1 };
  for (int key = 0; key <= 36; key++)
    if (sparse (key, cells) != (key <= 20 ? 5 : tail[key < 30 ? 0 : key - 30]))
      abort ();
  return compare ((const unsigned char *)"poison", (const unsigned char *)"poised") != 4;
}
