/* A library with each kind of call that gets an entry in the PLT.  */

#include <stdarg.h>

int absent (int);
int weakly_absent (void) __attribute__ ((weak));
__thread int depth;

int replaced (void) { return 1; }
int calls_replaced (void) { return replaced () + ++depth; }
int calls_absent (int n) { return absent (n) + 1; }
int calls_weak (void) { return weakly_absent ? weakly_absent () : 7; }

static int twice (int n) { return 2 * n; }
static void *choose (void) { return twice; }
__attribute__ ((visibility ("hidden"))) int step (int) __attribute__ ((ifunc ("choose")));
int calls_ifunc (int n) { return step (n) + 1; }

int old_version (void) { return 10; }
int new_version (void) { return 20; }
__asm__ (".symver old_version, versioned@ONE; .symver new_version, versioned@@TWO");

/* This takes every register that can carry an argument.  */
double
sum (long a, long b, long c, long d, long e, long f, ...)
{
  va_list rest;
  va_start (rest, f);
  double total = a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f;
  for (int i = 1; i <= 9; i++)
    total += i * va_arg (rest, double);
  va_end (rest);
  return total;
}

void *address_of_sum (void) { return sum; }
