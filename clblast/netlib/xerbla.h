// Reports an illegal argument to the handlers that a program may replace.

#ifndef CLBLAST_NETLIB_XERBLA_H_
#define CLBLAST_NETLIB_XERBLA_H_

#include <string_view>

namespace clblast::netlib {

// `function` is a CBLAS or a Fortran symbol, and `position` counts as in CBLAS.
void ReportIllegalArgument(std::string_view function, int position);

}  // namespace clblast::netlib

#endif  // CLBLAST_NETLIB_XERBLA_H_
