/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Indirect jumps whose targets only the compiler is sure of.  */

long total;

__attribute__ ((noipa, noreturn)) void
stop (long why)
{
  total = why;
  __builtin_trap ();
}

/* It leaves most registers alone, and its callers know that.  */
__attribute__ ((noinline)) static long
step (long n)
{
  return n + total;
}

long
table_across_calls (const char *text)
{
  long sum = 0;
  for (; *text; text++)
    switch (*text)
      {
      case 1:
        sum = step (sum);
        break;
      case 2:
        sum ^= 7;
        break;
      case 3:
        stop (sum);
      case 4:
        sum *= 3;
        break;
      case 5:
        sum -= total;
        break;
      case 6:
        total = sum;
      }
  return sum;
}

/* It has an impossible case, and a lowest one that is not 0.  */
long
switch_or_tail_call (long n, long *p, long (*other) (long *))
{
  switch (n)
    {
    case 3:
      return p[1];
    case 4:
      return other (p);
    case 5:
      return p[2] + 1;
    case 7:
      return p[3] * 5;
    case 8:
      return total;
    default:
      __builtin_unreachable ();
    }
}

long
goto_beside_switch (const unsigned char *code, long *p)
{
  static const void *const labels[] = { &&choose, &&add, &&end };
  long sum = 0;
  goto *labels[*code++];
choose:
  switch (*code++)
    {
    case 0:
      sum += p[0];
      break;
    case 1:
      sum ^= p[4];
      goto *labels[*code++];
    case 2:
      sum = step (sum);
      break;
    case 3:
      sum *= 9;
      break;
    case 4:
      goto end;
    }
add:
  sum += *p++;
  goto *labels[*code++];
end:
  return sum;
}

long
distances_that_can_be_written (const unsigned char *code, long *p)
{
  static volatile int distances[] = { 0, &&end - &&add };
  long sum = 0;
add:
  sum += *p++;
  goto *(&&add + distances[*code++]);
end:
  return sum;
}

long
guarded_pointer (unsigned long guarded, long n)
{
  return ((long (*) (long)) (guarded ^ total)) (n);
}
