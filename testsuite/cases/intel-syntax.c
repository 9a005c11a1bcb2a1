/* Under -masm=intel the return sequence and the masks mean the same,
   operand order included.  */
/* { dg-options "-O2 -masm=intel" } */
/* { dg-final { scan-code get {^lfence; mov \(%rdi\),%eax; or; shlq \$0x0,\(%rsp\); lfence; ret} { target !poison } } } */
/* { dg-final { scan-code get {cmovne .*,%rdi|or %r11,%rdi; mov \(%rdi\),%eax; or \(%rsp\),%r11; mov %r11,\(%rsp\); ret} { target poison } } } */
/* { dg-final { scan-code sum {cmov.* %rsp,%r} { target flow } } } */
/* { dg-final { scan-code-not sum {cmov.*,%rsp} } } */

int get(int *p) { return *p; }
long sum(long *p, long *end) { long s = 0; while (p != end) s += *p++; return s; }
