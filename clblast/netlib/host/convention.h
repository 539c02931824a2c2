// Finds out how a host's BLAS takes its arguments, and so how its callers pass
// them. The same names serve for 32-bit and 64-bit integers, and for several
// Fortran compilers' ways to return a value.

#ifndef CLBLAST_NETLIB_HOST_CONVENTION_H_
#define CLBLAST_NETLIB_HOST_CONVENTION_H_

#include "clblast/netlib/host/symbols.h"

namespace clblast::netlib {

// Whether `host` is known to have 32-bit integers, and to return its value as
// gfortran does. This makes tiny calls that are legal in every convention.
bool HasOurConvention(const Symbol& symbol, void* host);

// Whether this thread is within one of those calls, which must stay on the
// host.
bool IsProbing();

}  // namespace clblast::netlib

#endif  // CLBLAST_NETLIB_HOST_CONVENTION_H_
