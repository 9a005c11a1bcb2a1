/* What host.cc loads.  */

#include <stdexcept>
#include <string>

extern "C" void
refuse (int number)
{
  thread_local std::string text = "no ";
  throw std::range_error (text + std::to_string (number));
}
