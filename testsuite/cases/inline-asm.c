/* The accesses in an asm are guarded, though its operands name no memory.  */
/* { dg-options "-O2" } */
/* { dg-final { scan-code f {^lfence; mov \(%rdi\)} { target !poison } } } */
/* { dg-final { scan-code f {cmovne %r10,%rdi; mov \(%rdi\)} { target poison } } } */
/* { dg-final { scan-code f {mov \(%rdi\); lfence; add 0x4\(%rdi\)} { target full } } } */
/* { dg-final { scan-code f {mov \(%rdi\); add 0x4\(%rdi\)} { target !full } } } */

int f(int *p) { int r; __asm__("movl (%1), %0\n\taddl 4(%1), %0" : "=&r"(r) : "r"(p) : "cc"); return r; }
