/* Catches in one thread what a module has thrown in another.  */

#include <dlfcn.h>
#include <future>
#include <iostream>

int
main (int, char **words)
{
  auto refuse = (void (*) (int))dlsym (dlopen (words[1], RTLD_LAZY), "refuse");
  try
    {
      std::async (std::launch::async, refuse, 7).get ();
    }
  catch (const std::range_error &error)
    {
      std::cout << error.what () << std::endl;
    }
}
