/* Prints what each call of library.c gives.  */

#include <stdio.h>

int calls_replaced (void), calls_weak (void), calls_ifunc (int);
int versioned (void), first_version (void), say (const char *);
double sum (long, long, long, long, long, long, ...);
void *address_of_sum (void);
__asm__ (".symver first_version, versioned@ONE");

int replaced (void) { return 100; }

int
main (void)
{
  __typeof__ (sum) *volatile pointer = sum;
  for (int round = 0; round < 2; round++)
    printf ("%d %d %d %d %d %g %g %d\n", calls_replaced (), calls_weak (),
	    calls_ifunc (4), versioned (), first_version (),
	    sum (1, 2, 3, 4, 5, 6, 1., 2., 3., 4., 5., 6., 7., 8., 9.),
	    pointer (6, 5, 4, 3, 2, 1, 9., 8., 7., 6., 5., 4., 3., 2., 1.),
	    pointer == address_of_sum ());
  return say ("done") < 0;
}
