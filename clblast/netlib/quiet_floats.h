// Hides the floating-point exceptions of OpenCL's driver and compiler from a
// program that traps them or, as NumPy does, reads their flags after a call.

#ifndef CLBLAST_NETLIB_QUIET_FLOATS_H_
#define CLBLAST_NETLIB_QUIET_FLOATS_H_

#include <cfenv>

namespace clblast::netlib {

// Acts while it lives, and on the threads that are started meanwhile.
class QuietFloats {
 public:
  QuietFloats() { std::feholdexcept(&programs_); }
  ~QuietFloats() { std::fesetenv(&programs_); }
  QuietFloats(const QuietFloats&) = delete;
  QuietFloats& operator=(const QuietFloats&) = delete;

 private:
  std::fenv_t programs_;
};

}  // namespace clblast::netlib

#endif  // CLBLAST_NETLIB_QUIET_FLOATS_H_
