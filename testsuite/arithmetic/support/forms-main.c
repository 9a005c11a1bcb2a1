#include <stdio.h>

typedef void routine (unsigned long *out, const double *in);
routine roots, quotients, bits, borrowers, intel;

int
main (void)
{
  static const _Alignas(32) double in[] = { 3, 5, 7, 11 };
  routine *const all[] = { roots, quotients, bits, borrowers, intel };
  for (int i = 0; i < 5; i++)
    {
      unsigned long out[4] = { 0 };
      all[i](out, in);
      printf ("%lx %lx %lx %lx\n", out[0], out[1], out[2], out[3]);
    }
}
