/* A leaf too large for GCC's own limits is inlined, unless the user objects or
   its call runs no fence.  */
/* { dg-modes flow lvi slh "flow tune=off" "flow -Os" "flow -fno-inline-functions" } */
/* { dg-final { scan-assembler {call\tmix} { target slh || tune=off || -Os || -fno-inline-functions } } } */
/* { dg-final { scan-assembler-not {call\tmix} { target !slh && !tune=off && !-Os && !-fno-inline-functions } } } */

#define STEP(i) v[i] += (v[i + 1] ^ v[i + 2]) >> (i + 1);
static void mix (unsigned long *v) { STEP (0) STEP (1) STEP (2) STEP (3) STEP (4) STEP (5) STEP (6) STEP (7) }

void use (unsigned long *);
void first (unsigned long *v) { mix (v); use (v); mix (v + 3); use (v); }
void second (unsigned long *v) { use (v); mix (v + 1); use (v); mix (v + 9); use (v); }
