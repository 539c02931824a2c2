// Precisions, and scalars of any precision. The host only forwards alpha and
// beta, so nothing below the API is a template.

#ifndef CLBLAST_CORE_SCALAR_H_
#define CLBLAST_CORE_SCALAR_H_

#include <array>
#include <complex>

#include "clblast/core/integers.h"
#include "clblast_enums.h"

namespace clblast::internal {

// Holds a value of each precision exactly.
using Scalar = std::complex<double>;

inline constexpr std::array<Precision, 5> kPrecisions = {
    Precision::kHalf, Precision::kSingle, Precision::kDouble,
    Precision::kComplexSingle, Precision::kComplexDouble};

constexpr bool IsComplex(Precision precision) {
  return precision == Precision::kComplexSingle ||
         precision == Precision::kComplexDouble;
}

constexpr bool IsDouble(Precision precision) {
  return precision == Precision::kDouble ||
         precision == Precision::kComplexDouble;
}

// The bytes of one real number in a kernel's arithmetic. Half is summed in
// float.
constexpr Index RealBytes(Precision precision) {
  return IsDouble(precision) ? 8 : 4;
}

// The bytes of one value in a kernel's arithmetic.
constexpr Index ValueBytes(Precision precision) {
  return RealBytes(precision) * (IsComplex(precision) ? 2 : 1);
}

// The bytes of one element of a buffer.
constexpr Index ElementBytes(Precision precision) {
  return precision == Precision::kHalf ? 2 : ValueBytes(precision);
}

constexpr const char* NameOf(Precision precision) {
  switch (precision) {
    case Precision::kHalf:
      return "half";
    case Precision::kSingle:
      return "single";
    case Precision::kDouble:
      return "double";
    case Precision::kComplexSingle:
      return "complex single";
    case Precision::kComplexDouble:
      return "complex double";
    default:
      return "unknown";
  }
}

}  // namespace clblast::internal

#endif  // CLBLAST_CORE_SCALAR_H_
