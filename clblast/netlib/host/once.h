// A value that is made at first use and never destroyed.
//
// Unlike a static variable, it holds no lock meanwhile. That could deadlock
// with the dynamic linker's lock, or stay held in a forked child. Instead,
// threads that come at once each make a value, and all use the first to be
// ready.

#ifndef CLBLAST_NETLIB_HOST_ONCE_H_
#define CLBLAST_NETLIB_HOST_ONCE_H_

#include <atomic>

namespace clblast::netlib {

template <auto kMake>
const auto& Once() {
  using Value = decltype(kMake());
  static std::atomic<const Value*> kept = nullptr;
  const Value* value = kept;
  if (value != nullptr) return *value;
  const Value* made = new Value(kMake());
  if (kept.compare_exchange_strong(value, made)) return *made;
  delete made;
  return *value;
}

}  // namespace clblast::netlib

#endif  // CLBLAST_NETLIB_HOST_ONCE_H_
