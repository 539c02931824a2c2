#include "clblast/netlib/messages.h"

#include <cstdio>
#include <cstdlib>

namespace clblast::netlib {

void Warn(const std::string& message) {
  std::fprintf(stderr, "clblast_netlib: %s\n", message.c_str());
}

void Abort(const std::string& message) {
  Warn(message);
  std::abort();
}

}  // namespace clblast::netlib
