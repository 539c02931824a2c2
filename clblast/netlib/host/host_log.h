// The lines that CLBLAST_LOG asks of the Netlib library.

#ifndef CLBLAST_NETLIB_HOST_HOST_LOG_H_
#define CLBLAST_NETLIB_HOST_HOST_LOG_H_

#include "clblast/netlib/host/symbols.h"

namespace clblast::netlib {

bool IsLogging();

// Names the library that `host` is in, unless that has been done.
void LogHost(const Symbol& symbol, const void* host);

}  // namespace clblast::netlib

#endif  // CLBLAST_NETLIB_HOST_HOST_LOG_H_
