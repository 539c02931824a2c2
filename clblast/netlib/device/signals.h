// Keeps drivers from changing what signals do to a program that knows nothing
// of OpenCL. POCL skips any integer division by zero, and its compiler takes
// over a dozen more signals. Some do so at the start, and some at a later
// build.

#ifndef CLBLAST_NETLIB_DEVICE_SIGNALS_H_
#define CLBLAST_NETLIB_DEVICE_SIGNALS_H_

#include <csignal>

namespace clblast::netlib {

// Puts back the handlers, and this thread's mask and alternate stack.
class KeptSignals {
 public:
  KeptSignals();
  ~KeptSignals();
  KeptSignals(const KeptSignals&) = delete;
  KeptSignals& operator=(const KeptSignals&) = delete;

  // Has this thread's signals wait until the handlers are back. Threads that
  // start meanwhile will never take a signal that is meant for the program's.
  void Postpone();

 private:
  bool IsProgramsOwn(const struct sigaction& action) const;

  struct sigaction actions_[NSIG] = {};
  sigset_t mask_;
  stack_t stack_;
};

}  // namespace clblast::netlib

#endif  // CLBLAST_NETLIB_DEVICE_SIGNALS_H_
