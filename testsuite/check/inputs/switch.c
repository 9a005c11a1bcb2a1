/* Each LABEL_PROBE is unsafe at level flow only if the checker knows that an
   indirect jump can lead there, since the code before it ends with a fence.
   An INNER_PROBE is unsafe only if it invents such a target.  */

#define LABEL_PROBE(n) asm volatile ("testb $" #n ", 0x1111(%ebx,%edi); lfence")
#define INNER_PROBE asm volatile ("testb $0, 0x2222(%ebx,%edi); lfence")
#define CASE(n)                                                               \
  case n:                                                                     \
    LABEL_PROBE (n);                                                          \
    INNER_PROBE

void use (int);
void rare (void) __attribute__ ((cold));

void
plain (int n)
{
  switch (n)
    {
      CASE (1); CASE (2); CASE (3); CASE (4); CASE (5); CASE (6); CASE (7);
    }
}

/* The table's address is hoisted out of the loop, and spilled.  */
void
hoisted (const int *next)
{
  while (*next)
    {
#ifdef __x86_64__
      asm volatile ("" : : : "rbx", "r12", "r13", "r14", "r15");
#endif
      use (*next);
      switch (*next++)
        {
          CASE (11); CASE (12); CASE (13); CASE (14); CASE (15); CASE (16);
        }
    }
}

void
nested (int a, int b, void (*tail) (void))
{
  switch (a)
    {
    default:
      __builtin_unreachable ();
      CASE (21); CASE (22); CASE (23); CASE (24); CASE (25); CASE (27);
      switch (b)
        {
          CASE (31); CASE (32); CASE (33); CASE (34); CASE (35); CASE (36);
        }
    }
  tail ();
}

void
with_cold_case (int n)
{
  switch (n)
    {
    case 40:
      rare ();
      break;
      CASE (41); CASE (42); CASE (43); CASE (44); CASE (45); CASE (46);
    }
  use (n);
}

void
goto_by_table (int n)
{
  static void *const labels[] = { &&a, &&b, &&c };
  goto *labels[n];
a: LABEL_PROBE (51); INNER_PROBE;
b: LABEL_PROBE (52); INNER_PROBE;
c: LABEL_PROBE (53); INNER_PROBE;
}

/* Unoptimised, clang keeps the target on the stack, where it cannot be traced
   to the distances.  */
void
goto_by_distance (int n)
{
#if defined __clang__ && !defined __OPTIMIZE__
  static void *const labels[] = { &&a, &&b, &&c };
  goto *labels[n];
#else
  static const int distances[] = { &&a - &&a, &&b - &&a, &&c - &&a };
  if (n > 2)
    goto *(&&a + distances[n & 1]);
  goto *(&&a + distances[n]);
#endif
a: LABEL_PROBE (61); INNER_PROBE;
b: LABEL_PROBE (62); INNER_PROBE;
c: LABEL_PROBE (63); INNER_PROBE;
}

void
goto_by_pointer (void *volatile *labels)
{
  labels[0] = &&a, labels[1] = &&b, labels[2] = &&c;
  goto *labels[3];
a: LABEL_PROBE (71); INNER_PROBE;
b: LABEL_PROBE (72); INNER_PROBE;
c: LABEL_PROBE (73); INNER_PROBE;
}
