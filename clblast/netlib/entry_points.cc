// The exported functions, but for the error handlers.

#include <algorithm>
#include <complex>

#include "clblast/netlib/extensions.h"
#include "clblast/netlib/fortran.h"
#include "clblast/netlib/level1.h"
#include "clblast/netlib/level2.h"
#include "clblast/netlib/level3.h"
#include "clblast/netlib/route.h"

namespace clblast::netlib {
extern "C" {

// LAPACK expects this of its BLAS.
// NOLINTNEXTLINE(readability-identifier-naming)
int lsame_(const char* a, const char* b) { return Capital(*a) == Capital(*b); }

#include "clblast/netlib/forwarders.inc"

}  // extern "C"
}  // namespace clblast::netlib
