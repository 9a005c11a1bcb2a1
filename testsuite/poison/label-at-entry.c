/* The label lands on the function's first instruction, so a pointer holds the
   function, and it cannot take the poison in a register.  */
/* { dg-do run } */
/* { dg-final { scan-code-not count {mov %r11,\(%rsp\)} } } */

static void *volatile held;
static int calls;

static __attribute__ ((noinline)) void
count (void)
{
  held = &&here;
here:
  calls++;
}

int
main (void)
{
  count ();
  count ();
  return calls != 2;
}
