/* Setting and testing the canary are each two accesses in one insn.
   `full' fences both, and every mode the branch on the result.  */
/* { dg-options "-O2 -fstack-protector-all" } */
/* { dg-final { scan-code f {lfence; mov %fs:0x28; lfence; mov %r..,0x..\(%rsp\)} { target full } } } */
/* { dg-final { scan-code f {sub %fs:0x28; lfence; jne} { target !poison } } } */
/* { dg-final { scan-code f {sub %fs:0x28; ...; test %r11,%r11; je} { target poison } } } */

void use(char *);
void f(void) { char b[32]; use(b); }
