/* vzeroupper is a call in RTL, but no fenced return follows it, so a
   loaded pointer is still unsafe.  A real call of address 0 is a call.  */
/* { dg-options "-O2 -mavx" } */
/* { dg-final { scan-code load {mov \(%rdi\); ...; lfence; ...; mov \(%rax\)} { target !poison } } } */
/* { dg-final { scan-code load {cmovne .*,%rdi|or %r11,%rdi; ...; mov \(%rdi\); vzeroupper; mov \(%rax\)} { target poison } } } */
/* { dg-final { scan-code nowhere {call \*%; ...; lfence; mov \(%rax\)} { target !poison } } } */
/* { dg-final { scan-code nowhere {call \*%; ...; cmovne .*,%rbx|or %r11,%rbx; mov \(%rbx\)} { target poison } } } */

int
load (int **p)
{
  int *q = *p;
  __builtin_ia32_vzeroupper ();
  __asm__ volatile ("" : "+r"(q));
  return *q;
}

int
nowhere (int **p)
{
  ((void (*) (void)) 0) ();
  return **p;
}
