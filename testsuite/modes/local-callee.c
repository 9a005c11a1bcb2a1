/* A function that only direct calls reach leaves its arguments to its callers.
   One that can be reached in any other way does not.  */
/* { dg-do run } */
/* { dg-modes flow lvi "flow cfi=off" "flow kernel=on" } */
/* { dg-options "-fno-ipa-sra -fno-ipa-cp -fno-ipa-icf" } */
/* { dg-final { scan-code-times local {lfence} 1 { target !cfi=off && !kernel=on } } } */
/* { dg-final { scan-code local {^lfence} { target cfi=off || kernel=on } } } */
/* { dg-final { scan-code held {^lfence} } } */
/* { dg-final { scan-code named {^lfence} } } */
/* { dg-final { scan-code loads_argument {mov \(%rdi\); ...; lfence; ...; call} { target !cfi=off && !kernel=on } } } */

#define GET(name)                                                             \
  __attribute__ ((noinline)) static long name (const long *p) { return *p; }

GET (local)
GET (held)
GET (named)

long (*volatile pointer) (const long *) = held;
__asm__ (".pushsection .data; .quad named; .popsection");

__attribute__ ((noipa)) long
loads_argument (long **p)
{
  return local (*p) + 1;
}

int
main (void)
{
  long value = 1, *volatile p = &value;
  return loads_argument ((long **)&p) + held (p) + named (p) != 4;
}
