// Fortran's ways with options and complex results, as gfortran has them.

#ifndef CLBLAST_NETLIB_FORTRAN_H_
#define CLBLAST_NETLIB_FORTRAN_H_

#include <complex>

#include "clblast.h"

namespace clblast::netlib {

// Not the locale's: in Turkish, i is not the small I.
inline char Capital(char letter) {
  return letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter;
}

// Any other letter gives a value that is no enumerator, and so illegal.
template <typename Option>
Option Either(char letter, char first_letter, Option first, char second_letter,
              Option second) {
  if (Capital(letter) == first_letter) return first;
  // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization)
  return Capital(letter) == second_letter ? second : Option{};
}

inline Transpose TransposeOf(char letter) {
  if (Capital(letter) == 'C') return Transpose::kConjugate;
  return Either(letter, 'N', Transpose::kNo, 'T', Transpose::kYes);
}

inline Triangle TriangleOf(char letter) {
  return Either(letter, 'U', Triangle::kUpper, 'L', Triangle::kLower);
}

inline Diagonal DiagonalOf(char letter) {
  return Either(letter, 'N', Diagonal::kNonUnit, 'U', Diagonal::kUnit);
}

inline Side SideOf(char letter) {
  return Either(letter, 'L', Side::kLeft, 'R', Side::kRight);
}

// A complex function returns C's complex type, not the class of C++.
inline __complex__ float Returned(std::complex<float> value) {
  return {value.real(), value.imag()};
}

inline __complex__ double Returned(std::complex<double> value) {
  return {value.real(), value.imag()};
}

}  // namespace clblast::netlib

#endif  // CLBLAST_NETLIB_FORTRAN_H_
