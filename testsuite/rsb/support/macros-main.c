/* Steps through the functions of macros.S, and uses the macros from C.  */

#include <seses-rsb-asm.h>

#include "stepper.h"

long filled (long), filled_deeply (long), guarded (long),
    guarded_briefly (long);

/* A leaf keeps its array in the red zone, where there is one.  */
static __attribute__ ((noipa)) int
keeps_state (long seed)
{
  volatile long cells[12];
  long scratch = seed;
  for (int i = 0; i < 12; i++)
    cells[i] = seed + i;
  __asm__ volatile (SESES_RSB_FILL_ASM " depth=64" : "+a"(scratch)::"cc");
  __asm__ volatile (SESES_RSB_GUARD_ASM : "+a"(scratch)::"cc");
  int is_kept = scratch == seed;
  for (int i = 0; i < 12; i++)
    is_kept &= cells[i] == seed + i;
  return is_kept;
}

int
main (void)
{
  for (int shadow_stack = 0; shadow_stack <= 1; shadow_stack++)
    {
      step_through (filled, 0, shadow_stack, 32);
      step_through (filled_deeply, 0, shadow_stack, 64);
      step_through (guarded, 0, shadow_stack, 1);
    }
  step_through (guarded_briefly, 0, 0, 1);
  return !keeps_state (-12345);
}
