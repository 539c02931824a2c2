// Converts between the values of the C interface and of the C++ one.

#ifndef CLBLAST_API_C_VALUES_H_
#define CLBLAST_API_C_VALUES_H_

#include <complex>

#include "clblast.h"
#include "clblast/api/boundary.h"
#include "clblast/core/error.h"
#include "clblast_c.h"

namespace clblast::internal {

inline CLBlastStatusCode ToC(StatusCode status) {
  return static_cast<CLBlastStatusCode>(status);
}

// Real scalars, and arrays of them, are the same in both.
template <typename Real>
Real FromC(Real value) {
  return value;
}
inline std::complex<float> FromC(cl_float2 value) {
  return {value.s[0], value.s[1]};
}
inline std::complex<double> FromC(cl_double2 value) {
  return {value.s[0], value.s[1]};
}

inline const std::complex<float>* FromC(const cl_float2* values) {
  return reinterpret_cast<const std::complex<float>*>(values);
}
inline const std::complex<double>* FromC(const cl_double2* values) {
  return reinterpret_cast<const std::complex<double>*>(values);
}

// For a pointer that C++ takes as a reference.
inline CLBlastStatusCode NullResult(const char* function,
                                    const char* argument) {
  return ToC(AtBoundary(function, [&] {
    return Error(StatusCode::kInvalidValue, "%s is null", argument);
  }));
}

}  // namespace clblast::internal

#endif  // CLBLAST_API_C_VALUES_H_
