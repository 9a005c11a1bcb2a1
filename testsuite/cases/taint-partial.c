/* A register stays unsafe through a partial write, a cmov, the flags and
   the high half of a product, and a zeroing idiom makes it safe.  */
/* { dg-options "-O2" } */
/* { dg-final { scan-code partial {mov \(%rdi\),%rax; mov \$0x0,%al; lfence; mov \(%rax\)} { target !poison } } } */
/* { dg-final { scan-code partial {cmovne .*,%rdi|or %r11,%rdi; ...; mov \(%rdi\); mov \$0x0,%al; mov \(%rax\)} { target poison } } } */
/* { dg-final { scan-code chosen {cmov; ...; lfence; mov \(%rax\)} { target !poison } } } */
/* { dg-final { scan-code chosen {cmov.* %rsi,%rax; or %r11,%rax; mov \(%rax\)} { target poison } } } */
/* { dg-final { scan-code through_flags {cmp; ...; set; ...; lfence; ...; mov \(} { target !poison } } } */
/* { dg-final { scan-code through_flags {cmovne .*,%rdi|or %r11,%rdi; ...; cmp; ...; set; ...; mov \(} { target poison } } } */
/* { dg-final { scan-code high_half {mul; ...; lfence; ...; mov.* \(} { target !poison } } } */
/* { dg-final { scan-code high_half {mul; ...; or %r11,%rdx; ...; mov.* \(} { target poison } } } */
/* { dg-final { scan-code zeroed {mov \(%rdi\),%rax; xor %eax,%eax; mov \(%rsi,%rax} { target !full } } } */

struct two { unsigned char lo, hi; };
unsigned part(unsigned x, unsigned char *p) { return (x & ~0xffu) | *p; }
struct two high(struct two t, unsigned char c) { t.hi = c; return t; }
int cmov(int a, int b, int *p) { return a < b ? a : *p + 0 * b; }
int less(int a, int b) { return a < b; }
unsigned __int128 wide(unsigned long a, unsigned long *p) { return (unsigned __int128)a * *p; }
long double x87(long double a, long double b, long double *p) { return (a - b) / (*p + a); }

#define HIDE(x) __asm__ volatile("" : "+a"(x))
int partial(unsigned long *p) { unsigned long a = *p; HIDE(a); __asm__ volatile("movb $0, %b0" : "+a"(a)); return *(int *)a; }
int chosen(int **p, int *other, int n) { int *a = *p; HIDE(a); a = n ? a : other; HIDE(a); return *a; }
int through_flags(int *p, int *table) { long a = *p < 3; HIDE(a); return table[a]; }
int high_half(unsigned long n, unsigned long *p, char *table) { return table[(unsigned long)((unsigned __int128)n * *p >> 64)]; }
int zeroed(long *p, int *table) { long a = *p; HIDE(a); __asm__ volatile("xorl %k0, %k0" : "+a"(a) : : "cc"); return table[a]; }
