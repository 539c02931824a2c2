#include "clblast/netlib/device/signals.h"

#include <dlfcn.h>
#include <pthread.h>
#include <sys/auxv.h>

#include <algorithm>
#include <iterator>

namespace clblast::netlib {
namespace {

// Null if the address is in none.
const void* LibraryOf(const void* address) {
  Dl_info info = {};
  return dladdr(address, &info) == 0 ? nullptr : info.dli_fbase;
}

const void* LibraryOf(const struct sigaction& action) {
  return LibraryOf(reinterpret_cast<const void*>(action.sa_handler));
}

}  // namespace

KeptSignals::KeptSignals() {
  for (int signal = 1; signal < NSIG; ++signal) {
    sigaction(signal, nullptr, &actions_[signal]);
  }
  pthread_sigmask(SIG_SETMASK, nullptr, &mask_);
  sigaltstack(nullptr, &stack_);
}

KeptSignals::~KeptSignals() {
  for (int signal = 1; signal < NSIG; ++signal) {
    struct sigaction now = {};
    sigaction(signal, nullptr, &now);
    if (now.sa_handler != actions_[signal].sa_handler && !IsProgramsOwn(now)) {
      sigaction(signal, &actions_[signal], nullptr);
    }
  }
  sigaltstack(&stack_, nullptr);
  pthread_sigmask(SIG_SETMASK, &mask_, nullptr);
}

void KeptSignals::Postpone() {
  sigset_t signals;
  sigfillset(&signals);
  // A fault cannot wait.
  for (const int fault : {SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP}) {
    sigdelset(&signals, fault);
  }
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

// Another thread of the program may have made the change, which must then stay.
// Its handlers are in the program's file, or beside one that it had already.
bool KeptSignals::IsProgramsOwn(const struct sigaction& action) const {
  const void* library = LibraryOf(action);
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const void* program = LibraryOf(reinterpret_cast<void*>(getauxval(AT_ENTRY)));
  return library == nullptr || library == program ||
         std::any_of(
             std::begin(actions_), std::end(actions_),
             [&](const auto& had) { return LibraryOf(had) == library; });
}

}  // namespace clblast::netlib
