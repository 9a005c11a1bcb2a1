/* A locked instruction keeps its prefix, and the branch of a cmpxchg loop
   waits for the load.  */
/* { dg-options "-O2 -mcx16" } */
/* { dg-final { scan-code f {lock cmpxchg; lfence; jne} { target !poison } } } */
/* { dg-final { scan-code f {lock cmpxchg; ...; test %r11,%r11; je} { target poison } } } */
/* { dg-final { scan-code g {lfence; lock cmpxchg16b} { target full } } } */
/* { dg-final { scan-code-not * {lock lfence} } } */

int f(int *p) { __atomic_thread_fence(__ATOMIC_SEQ_CST); return __atomic_fetch_or(p, 5, __ATOMIC_SEQ_CST); }
__int128 g(__int128 *p, __int128 v) { return __sync_val_compare_and_swap(p, v, v + 1); }
