/* Behind an endbr64 the nops of a patchable entry are a way in of their own,
   and once patched they call code that keeps no poison.  */
/* { dg-do assemble } */
/* { dg-options "-fcf-protection -fpatchable-function-entry=5" } */
/* { dg-final { scan-assembler-not {mov\t%rsp, %r11} } } */

void
empty (void)
{
}

long
chase (long **p, int wanted)
{
  return wanted ? **p : 0;
}
