/* Prints a digest of what each family of libgcc's helpers computes from many
   operands, and calls the static part of the C library.  */

#include <complex.h>
#include <fenv.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef unsigned __int128 u128;
static unsigned long digest, state = 1;

static unsigned long
next (void)
{
  state = state * 6364136223846793005 + 1442695040888963407;
  return state ^ state >> 29;
}

static u128 wide (void) { return ((u128) next () << 64 | next ()) >> next () % 128; }

static __float128
real (void)
{
  static const __float128 special[] = { 0, -0.0, 1, 1e-4940Q, 1e4930Q,
					__builtin_inf (), __builtin_nan ("") };
  return next () % 3 ? (__float128) (__int128) wide () / (wide () | 1)
		     : special[next () % 7];
}

static void
note (const void *value, size_t size)
{
  for (size_t i = 0; i < size; i++)
    digest = digest * 31 + ((const unsigned char *) value)[i];
}

/* A long double has padding, and a wider type holds each value.  */
#define NOTE(type, expression) note (&(type){ expression }, sizeof (type))
#define NOTE_COMPLEX(type)						\
  do									\
    {									\
      _Complex type p = __builtin_complex ((type) x, (type) y);		\
      _Complex type q = __builtin_complex ((type) real (), (type) real ()); \
      NOTE (_Complex _Float128, p * q);					\
      NOTE (_Complex _Float128, p / q);					\
    }									\
  while (0)

static void goodbye (void) { printf ("%lx\n", digest); }

int
main (void)
{
  for (int i = 0; i < 3000; i++)
    {
      u128 a = wide (), b = wide () | 1;
      __float128 x = real (), y = real ();
      feclearexcept (FE_ALL_EXCEPT);
      NOTE (u128, a / b + 3 * ((__int128) a % (__int128) b));
      NOTE (int, __builtin_popcountl (a) + __builtin_clrsbl (b));
      NOTE (__float128, x + y), NOTE (__float128, x - y);
      NOTE (__float128, x * y), NOTE (__float128, x / y);
      NOTE (int, (x < y) + 2 * (x == y) + 4 * (x >= y));
      NOTE (__float128, (float) a + (double) b + (long double) a);
      NOTE (u128, (u128) (double) (a / 2) + (u128) (long double) (b / 2));
      NOTE (__float128, __builtin_powil (x, i % 9 - 4) + __builtin_powi (y, -2));
      NOTE_COMPLEX (float);
      NOTE_COMPLEX (double);
      NOTE_COMPLEX (long double);
      NOTE_COMPLEX (_Float128);
      NOTE (int, fetestexcept (FE_ALL_EXCEPT));
    }
  NOTE (int, __builtin_cpu_supports ("avx2") + __builtin_cpu_is ("intel"));
  return atexit (goodbye) + at_quick_exit (abort) + pthread_atfork (NULL, NULL, NULL);
}
