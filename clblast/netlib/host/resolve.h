// Finds the host for a call whose binding does not have one yet.

#ifndef CLBLAST_NETLIB_HOST_RESOLVE_H_
#define CLBLAST_NETLIB_HOST_RESOLVE_H_

#include "clblast/netlib/host/bindings.h"

namespace clblast::netlib {

struct Resolved {
  Binding* binding;  // Null if there are too many: call the host directly.
  void* host;        // Null if there is none.
};

// `entered` is the binding whose trampoline was called.
Resolved Resolve(Binding& entered, const void* return_address);

}  // namespace clblast::netlib

#endif  // CLBLAST_NETLIB_HOST_RESOLVE_H_
