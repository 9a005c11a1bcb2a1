/* A long straight loop is unrolled whole, unless an open condition follows it.
   One ahead of it does no harm.  The poison modes keep the loop.  */
/* { dg-modes "flow -O3" "full -O3" "slh -O3" "flow -O3 tune=off" } */
/* { dg-options "-fno-tree-vectorize" } */
/* { dg-final { scan-assembler-times {\tjne} 1 { target !tune=off && !slh } } } */
/* { dg-final { scan-assembler-times {\tjne} 2 { target tune=off || slh } } } */

#define MIX x ^= x >> 7; x += y; y ^= x << 9; y += x >> 3;
#define ROUNDS for (int i = 0; i < 12; i++) { x += p[i]; MIX MIX MIX MIX MIX }

static const long table[] = { 3, 1, 4, 15 };

long
choice_before (const unsigned long *p)
{
  unsigned long x = table[*p > 9 ? 1 : 2], y = 1;
  ROUNDS
  return x + y;
}

long
choice_after (const unsigned long *p)
{
  unsigned long x = 0, y = 1;
  ROUNDS
  return table[x > 9 ? 1 : 2] + y;
}
