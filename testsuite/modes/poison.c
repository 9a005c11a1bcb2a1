/* Where the poison levels put their code.  The only fences are those that a
   check jumps over.  */
/* { dg-modes slh slh-strong } */
/* { dg-final { scan-code-times chase lfence 1 } } */
/* { dg-final { scan-code-times dispatch lfence 1 } } */
/* { dg-final { scan-code-not * {or .*,%rsp} } } */

/* An entry checks its own address, a masked address makes its load no source,
   and a return hands over its own.  */
/* { dg-final { scan-code chase {^lea -0x7\(%rip\),%rax; or \$0xf+,%r10; sub %rax,%r11; je; lfence; xor %r11d,%r11d; cmovne %r10,%r11} } } */
/* { dg-final { scan-code chase {cmovne %r10,%rdi; mov \(%rdi\),%rax; mov \(%rax\),%eax; or \(%rsp\),%r11; mov %r11,\(%rsp\); ret} } } */
int chase (int **p) { return **p; }

/* Only `slh-strong' masks in a counted loop.  */
/* { dg-final { scan-code-not total {or %r11,%r} { target slh } } } */
/* { dg-final { scan-code total {or %r11,%rdi; ...; add -0x8\(%rdi\)} { target slh-strong } } } */
long total (const long *p)
{
  long s = 0;
  for (int i = 0; i < 1001; i++)
    s = s * 3 + p[i];
  return s;
}

/* A branch on a loaded value forks the poison, and has no mask.  */
/* { dg-final { scan-code ready {cmp; mov %r11,%r.x; cmove %r10,%r.x; cmovne %r10,%r11; test %r11,%r11; je; mov %r.x,%r11} } } */
/* { dg-final { scan-code-not ready {or %r11,} } } */
static volatile int state;
int flag;
void ready (void) { if (flag == 3) state = 1; }

/* A pointer needs its mask anyway, and that does the work of a test.  */
/* { dg-final { scan-code present {or %r11,%r..; j(e|ne)} { target slh } } } */
int *pointer;
void present (void) { if (pointer) *pointer = 1; }

/* Where size counts, a comparison with memory goes through a register.  */
/* { dg-final { scan-code small {mov 0x0\(%rip\),%e..; or %r11,; cmp} } } */
__attribute__ ((optimize ("Os"))) void small (void) { if (flag == 3) state = 2; }

/* A local function takes the poison as it is, and in `slh' a safe argument.  */
/* { dg-final { scan-code inner {^test %r11,%r11; je; lfence; xor %r11d,%r11d; (mov|or)} } } */
/* { dg-final { scan-code inner {xor; mov \(%rdi\),%rax; or %r11,%rax} { target slh } } } */
/* { dg-final { scan-code outer {cmovne %r10,%rdi; call; lea -0x7\(%rip\)} { target slh } } } */
static __attribute__ ((noinline, noclone)) int inner (int **p) { return **p; }
int outer (int **p) { return inner (p) + 1; }

/* Any other takes a tag, by its symbol or through a pointer.  */
/* { dg-final { scan-code by_name {lea 0x0\(%rip\),%r.. @elsewhere; or %r..,%r11; jmp} } } */
/* { dg-final { scan-code by_pointer {or %rdi,%r11; jmp \*%rdi} } } */
int elsewhere (void);
int by_name (void) { return elsewhere (); }
int by_pointer (int (*f) (void)) { return f (); }

/* A routine that is always assembly gets a tag, for the sake of its stub.  A
   fence behind it takes the place of a check.  */
/* { dg-final { scan-code copy {or %r..,%r11; call .*@memcpy} } } */
/* { dg-final { scan-code-times copy {sub %r..,%r11} 1 } } */
void copy (char *to, char *from, unsigned long n)
{
  __builtin_memcpy (to, from, n);
  __builtin_memset (from, 0, n);
  to[n] = 0;
}

/* Each target of a table checks its index.  */
/* { dg-final { scan-code-times dispatch {sub \$0x[0-4],%r11; cmovne %r10,%r11} 5 } } */
/* { dg-final { scan-code dispatch {or %r..,%r11; jmp \*%r..} } } */
void dispatch (int x)
{
  switch (x)
    {
    case 0: state = 7; break;
    case 1: state += 2; break;
    case 2: state *= 3; break;
    case 3: state ^= 4; break;
    case 4: state |= 5; break;
    }
}

/* Code of another level hands over all ones.  */
/* { dg-final { scan-code other {^or \$0xf+,%r11; jmp} } } */
__attribute__ ((seses ("lvi"))) int other (void) { return elsewhere (); }
