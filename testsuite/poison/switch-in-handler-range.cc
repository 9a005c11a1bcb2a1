/* A switch between calls that share a handler has an edge to the landing pad.
   seses-check must still see that its tag is its index.  */
/* { dg-do assemble } */
/* { dg-modes "slh -O2" } */
/* { dg-final { scan-code pick* {sub .0x3,%r11} } } */

struct guard { ~guard (); };
void a (int), b (), c (), d (), e ();

extern "C" void
pick (const unsigned char *p)
{
  guard g;
  a (0);
  for (int i = 0; i < 4; i++)
    switch (p[i])
      {
      case 0: a (i); break;
      case 1: b (); break;
      case 2: c (); break;
      case 3: d (); break;
      case 4: e (); break;
      }
}
