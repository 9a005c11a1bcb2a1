/* A value that is built from constants and %rip needs no mask.  Without cfi a
   store through it could reach the return address, so it does.  */
/* { dg-modes flow "flow cfi=off" } */
/* { dg-options "-fno-tree-vectorize" } */
/* { dg-final { scan-code-not total {cmov} { target !cfi=off } } } */
/* { dg-final { scan-code-times total {lfence} 1 { target !cfi=off } } } */
/* { dg-final { scan-code total {cmov} { target cfi=off } } } */
/* { dg-final { scan-code total_of {cmov} } } */

static long table[1000] __attribute__ ((used));

long
total (void)
{
  long sum = 0;
  for (int i = 0; i < 1000; i++)
    sum += table[i];
  return sum;
}

long
total_of (const long *values)
{
  long sum = 0;
  for (int i = 0; i < 1000; i++)
    sum += values[i];
  return sum;
}
