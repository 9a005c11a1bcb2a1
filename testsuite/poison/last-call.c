/* Start-up code ends in a call that never returns.  A wrong return would run
   off its end, so a fence stands there.  */
/* { dg-do assemble } */
/* { dg-final { scan-code begin {call; lfence} } } */

__asm__ (".text\n.globl begin\nbegin: and $-16, %rsp\ncall go_on\n");
