/* An indirect call needs a safe target and no more, but for `full' and for a
   thunk.  */
/* { dg-modes full flow lvi "lvi -mindirect-branch=thunk-extern" } */
/* { dg-options "-fcf-protection=none" } */
/* { dg-final { scan-code-not call {lfence; call} { target { flow || lvi } && !-mindirect-branch=thunk-extern } } } */
/* { dg-final { scan-code call {lfence; call} { target full || -mindirect-branch=thunk-extern } } } */

long
call (long (*function) (long), const long *argument)
{
  return function (*argument) + 1;
}
