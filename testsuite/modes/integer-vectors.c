/* Only arithmetic on floating-point values can be forged.  */
/* { dg-modes flow lvi } */
/* { dg-final { scan-code-times integers {lfence} 2 } } */
/* { dg-final { scan-code floats {addps; ...; lfence; ...; movzb} } } */

typedef int ints __attribute__ ((vector_size (16)));
typedef float reals __attribute__ ((vector_size (16)));

char
integers (const char *table, ints a, ints b)
{
  __builtin_ia32_lfence ();
  __asm__ volatile ("" : "+x"(a));
  return table[(a + b)[0]];
}

char
floats (const char *table, reals a, reals b)
{
  __builtin_ia32_lfence ();
  __asm__ volatile ("" : "+x"(a));
  reals sum = a + b;
  __asm__ volatile ("" : "+x"(sum));
  return table[((ints)sum)[0]];
}
