// Keeps the program's floating-point environment apart from the driver's. The
// driver and its compiler raise exceptions, which a program may trap or, as
// NumPy does, look for after a call. And merely loading one can set modes.

#ifndef CLBLAST_NETLIB_DEVICE_DEFAULT_FLOATS_H_
#define CLBLAST_NETLIB_DEVICE_DEFAULT_FLOATS_H_

#include <cfenv>

namespace clblast::netlib {

// Acts while it lives, and on the threads that are started meanwhile.
class DefaultFloats {
 public:
  DefaultFloats() {
    std::fegetenv(&programs_);
    std::fesetenv(FE_DFL_ENV);
  }
  ~DefaultFloats() { std::fesetenv(&programs_); }
  DefaultFloats(const DefaultFloats&) = delete;
  DefaultFloats& operator=(const DefaultFloats&) = delete;

 private:
  std::fenv_t programs_;
};

}  // namespace clblast::netlib

#endif  // CLBLAST_NETLIB_DEVICE_DEFAULT_FLOATS_H_
