/* An asm that pops what the function has not pushed may wrap a poisoned %rsp,
   so a fence takes the poison's place.  */
/* { dg-do run } */
/* { dg-final { scan-code in_one {pop; ...; lfence; ...; ret} } } */
/* { dg-final { scan-code in_two {pop; ...; lfence; ...; ret} } } */

__attribute__ ((noipa)) long
in_one (void)
{
  long word;
  __asm__ volatile ("pop %0; push %0" : "=r" (word));
  return word;
}

__attribute__ ((noipa)) long
in_two (void)
{
  long word;
  __asm__ volatile ("pop %0" : "=r" (word));
  __asm__ volatile ("push %0" : : "r" (word));
  return word;
}

int
main (void)
{
  return !in_one () || !in_two ();
}
