/* A return keeps its protection without the thunk, also that of a stub.  */
/* Flags: -mfunction-return=thunk-extern -fcf-protection=none */

#include "boot.h"

#include <assert.h>

void stub (int *);

__asm__ (".pushsection .text.stubs, \"ax\"; .balign 4; .globl stub\n"
         "stub: jmp __x86_return_thunk; .byte 0x0f, 0xb9, 0xcc\n"
         ".type stub, @function; .size stub, . - stub; .popsection");

__attribute__ ((noipa)) static void
count (int *calls)
{
  ++*calls;
}

int
main (void)
{
  int calls = 0;
  stub (&calls);
  assert (drop_return_thunk (stub) && drop_return_thunk (count));
  stub (&calls);
  assert (calls == 0);
  update_stub (stub, count);
  stub (&calls);
  assert (calls == 1);
}
