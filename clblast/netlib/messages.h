// What the Netlib library says on standard error.

#ifndef CLBLAST_NETLIB_MESSAGES_H_
#define CLBLAST_NETLIB_MESSAGES_H_

#include <string>

namespace clblast::netlib {

void Warn(const std::string& message);

// For when going on would give the caller a wrong result: BLAS has no status.
[[noreturn]] void Abort(const std::string& message);

}  // namespace clblast::netlib

#endif  // CLBLAST_NETLIB_MESSAGES_H_
