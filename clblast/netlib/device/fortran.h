// Fortran's letters for options.

#ifndef CLBLAST_NETLIB_DEVICE_FORTRAN_H_
#define CLBLAST_NETLIB_DEVICE_FORTRAN_H_

#include "clblast.h"
#include "clblast/netlib/letters.h"

namespace clblast::netlib {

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

}  // namespace clblast::netlib

#endif  // CLBLAST_NETLIB_DEVICE_FORTRAN_H_
