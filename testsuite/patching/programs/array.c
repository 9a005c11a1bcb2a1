/* C counts its way into an array of routines, so each must stay in its step.
   Two have no room for a return sequence.  */
/* Flags: -fcf-protection=none */

#include <assert.h>

#define ELEMENT(name, text)                                                   \
  ".balign 16; .type " name ", @function\n" name ": " text                    \
  "; jmp __x86_return_thunk; .size " name ", . - " name "\n"

long operations (long);

__asm__ (".pushsection .text; .globl operations\n"
         ELEMENT ("operations", "mov %rdi, %rax")
         ELEMENT ("longer", "mov %rdi, %rax; add %rax, %rax")
         ELEMENT ("longest", "mov %rdi, %rax; add $1000, %rax")
         ELEMENT ("last", "xor %eax, %eax")
         ".popsection");

__attribute__ ((noipa)) static long
apply (unsigned index, long n)
{
  return ((long (*) (long)) ((char *)operations + 16 * (index & 3))) (n) + 1;
}

int
main (void)
{
  assert (apply (0, 5) == 6 && apply (1, 5) == 11);
  assert (apply (2, 5) == 1006 && apply (3, 5) == 1);
}
