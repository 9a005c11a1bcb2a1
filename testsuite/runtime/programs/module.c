/* What host.c loads.  */

#include <math.h>
#include <stdlib.h>

int from_host (int);
static __thread int calls;

int
compute (const char *text)
{
  return from_host (powl (strtold (text, NULL), -2) * 64) + ++calls;
}
