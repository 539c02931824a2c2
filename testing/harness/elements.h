// Host values of every precision as complex doubles, and their bytes in
// buffers.

#ifndef CLBLAST_TESTING_HARNESS_ELEMENTS_H_
#define CLBLAST_TESTING_HARNESS_ELEMENTS_H_

#include <complex>
#include <cstddef>
#include <vector>

#include "clblast/api/precision.h"
#include "clblast_half.h"

namespace clblast::testing {

using Complex = std::complex<double>;
using Bytes = std::vector<unsigned char>;
using internal::kPrecisions;
using internal::TypeOf;

constexpr bool IsComplex(Precision precision) {
  return TypeOf(precision).is_complex();
}
constexpr bool IsDouble(Precision precision) {
  return TypeOf(precision).is_double();
}
constexpr internal::Index ElementBytes(Precision precision) {
  return TypeOf(precision).bytes();
}

// A real type drops the imaginary part.
template <typename T>
T Convert(Complex value) {
  if constexpr (std::is_same_v<T, half>) {
    return FloatToHalf(static_cast<float>(value.real()));
  } else if constexpr (std::is_floating_point_v<T>) {
    return static_cast<T>(value.real());
  } else {
    return static_cast<T>(value);
  }
}

// Calls `function` with a zero of the precision's type.
template <typename Function>
auto WithType(Precision precision, Function function) {
  switch (precision) {
    case Precision::kHalf:
      return function(half{});
    case Precision::kSingle:
      return function(float{});
    case Precision::kDouble:
      return function(double{});
    case Precision::kComplexSingle:
      return function(std::complex<float>{});
    default:
      return function(std::complex<double>{});
  }
}

void Encode(Precision precision, Complex value, Bytes& bytes, size_t index);
Complex Decode(Precision precision, const Bytes& bytes, size_t index);
Complex Round(Precision precision, Complex value);

// The largest relative error of one rounding: in the sums, and when storing.
double SumRoundoff(Precision precision);
double StorageRoundoff(Precision precision);

// S, D, C, Z or H.
char LetterOf(Precision precision);

}  // namespace clblast::testing

#endif  // CLBLAST_TESTING_HARNESS_ELEMENTS_H_
