/* xbegin is a branch, so `full' fences it, and the code of the transaction
   is guarded.  */
/* { dg-options "-O2 -mrtm" } */
/* { dg-final { scan-code f {lfence; xbegin} { target full } } } */
/* { dg-final { scan-code f {lfence|cmov.* %rsp,%rdi; addl \$0x1,\(%rdi\)} { target !lvi && !poison } } } */
/* { dg-final { scan-code f {xbegin; ...; lfence; je} { target poison } } } */

#include <immintrin.h>
int f(int *p) { if (_xbegin() == _XBEGIN_STARTED) { ++*p; _xend(); return 1; } return 0; }
