// A binding ties one of our functions to one host's. Two plug-ins with a BLAS
// each have two bindings for dgemm_, and call their two trampolines.

#ifndef CLBLAST_NETLIB_HOST_BINDINGS_H_
#define CLBLAST_NETLIB_HOST_BINDINGS_H_

#include <atomic>
#include <cstdint>

#include "clblast/netlib/host/symbols.h"

namespace clblast::netlib {

// Threads may race to fill in a binding: they find the same values.
struct alignas(32) Binding {
  enum class State : uint8_t {
    kExported,  // An exported function, whose host depends on who calls.
    kOpen,      // The first call settles the host, as with lazy linking.
    kBound,     // `host` is final. It is null if there is none.
    kInUse,     // And it has had its first call.
  };
  enum class Convention : uint8_t { kUnknown, kOurs, kOther };

  void Bind(void* final_host) {
    host = final_host;
    state = State::kBound;
  }

  // Once it is set, every call goes straight there.
  std::atomic<void*> shortcut;
  std::atomic<void*> host;
  std::atomic<uint32_t> key;    // For bindings.cc.
  std::atomic<uint32_t> loads;  // CountLoads() when it was opened.
  std::atomic<State> state;
  std::atomic<Convention> convention;
};

// The binding of the exported function at this index of kSymbols.
Binding& ExportedBinding(int symbol);

// Finds or makes one. Null if there are too many: call the host directly then.
// With `is_open`, the global scope as it is at the first call comes first.
Binding* BindingTo(int symbol, void* host, bool is_open);

int SymbolOf(const Binding& binding);
void* TrampolineOf(const Binding& binding);

}  // namespace clblast::netlib

#endif  // CLBLAST_NETLIB_HOST_BINDINGS_H_
