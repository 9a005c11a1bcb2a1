/* The stub of a static call that is null keeps its size, and gets a jump to a
   whole return sequence in place of its bare return.  */

#include "boot.h"

#include <assert.h>

void stub (int *);

__asm__ (".pushsection .text.stubs, \"ax\"; .balign 4; .globl stub\n"
         "stub: ret; int3; nop; nop; nop; .byte 0x0f, 0xb9, 0xcc\n"
         ".type stub, @function; .size stub, . - stub; .popsection");

static void
count (int *calls)
{
  ++*calls;
}

int
main (void)
{
  int calls = 0;
  stub (&calls);
  update_stub (stub, count);
  stub (&calls);
  assert (calls == 1);
}
