// lsame_ and the error handlers, which LAPACK expects of its BLAS.

#ifndef CLBLAST_NETLIB_HOST_HELPERS_H_
#define CLBLAST_NETLIB_HOST_HELPERS_H_

#include "clblast/netlib/host/symbols.h"

namespace clblast::netlib {

// Our function for a Role::kHelper, for when no host has one.
void* OwnHelper(const Symbol& symbol);

// Calls the handler that the caller would call. `position` counts as in CBLAS.
// The handler may throw, or never return.
void ReportIllegalArgument(const Symbol& symbol, int position,
                           const void* return_address);

}  // namespace clblast::netlib

#endif  // CLBLAST_NETLIB_HOST_HELPERS_H_
