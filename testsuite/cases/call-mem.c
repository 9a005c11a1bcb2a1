/* A call or tail call through memory, a GOT slot included, becomes a load,
   a fence and a branch through a register.  */
/* { dg-options "-O2 -fPIC -fno-plt" } */
/* { dg-final { scan-code call {lfence; call \*%} } } */
/* { dg-final { scan-code tail {lfence; jmp \*%} } } */
/* { dg-final { scan-code got {mov .*@ext; ...; lfence; call \*%} } } */
/* { dg-final { scan-code got_tail {mov .*@ext; ...; lfence; jmp \*%} } } */
/* { dg-final { scan-code-times twice {lfence; call \*%} 2 { target !lvi } } } */

struct ops { int (*f)(int); }; int ext(int);
int call(struct ops *o) { return o->f(1) + 1; }
int tail(struct ops *o) { return o->f(2); }
int got(void) { return ext(3) + 1; }
int got_tail(void) { return ext(4); }
int twice(int (*f)(void)) { f(); return f() + 1; }
