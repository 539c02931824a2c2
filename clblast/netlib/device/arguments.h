// The arguments of a BLAS call, each with its rule and its place in memory.

#ifndef CLBLAST_NETLIB_DEVICE_ARGUMENTS_H_
#define CLBLAST_NETLIB_DEVICE_ARGUMENTS_H_

#include <algorithm>
#include <cstdint>

#include "clblast.h"
#include "clblast/netlib/device/region.h"

namespace clblast::netlib {

// A size. If one is 0, the call does nothing.
struct Size {
  int value;
};

// An argument with a rule of its own, as the device routine takes it.
template <typename T>
struct Checked {
  T value;
  bool is_legal;
};

inline Checked<size_t> AtLeast(int least, int value) {
  return {static_cast<size_t>(value), value >= least};
}

// The length k of a product's sums. The device refuses 0, so that becomes 1,
// with a factor of 0 from `Weight`.
inline Checked<size_t> Depth(int k) {
  return {static_cast<size_t>(std::max(k, 1)), k >= 0};
}

template <typename T>
T Weight(T alpha, int k) {
  return k == 0 ? T{0} : alpha;
}

// A pointer alone.
struct Array : Operand {};

// A pointer, and a leading dimension or an increment.
struct Strided : Operand {
  size_t device_stride;
  bool is_legal;
};

template <typename T>
Region Lines(const T* data, int64_t lines, int64_t length, int64_t stride) {
  return {reinterpret_cast<char*>(const_cast<T*>(data)), sizeof(T), lines,
          length, stride};
}

template <typename T>
Array Elements(const T* data, int64_t count) {
  return {{Lines(data, 1, count, count)}};
}

template <typename T>
Array Packed(int n, const T* ap) {
  return Elements(ap, n * (int64_t{n} + 1) / 2);
}

// With a negative increment, the vector starts at the highest address.
template <typename T>
Strided Vector(int n, const T* x, int inc) {
  if (inc < 0 && n > 0) x -= (n - 1) * int64_t{inc};
  return {{inc == 1 ? Lines(x, 1, n, n) : Lines(x, n, 1, inc)}, 1, inc != 0};
}

template <typename T>
Strided Matrix(Layout layout, int rows, int columns, const T* a, int ld) {
  if (layout == Layout::kRowMajor) std::swap(rows, columns);
  // An operand is empty where k is 0, which `Depth` turns into 1.
  const int length = std::max(rows, 1);
  return {{Lines(a, std::max(columns, 1), length, ld)},
          static_cast<size_t>(length),
          ld >= length};
}

// The matrix is `rows` by `columns` once `transpose` is applied.
template <typename T>
Strided Matrix(Layout layout, Transpose transpose, int rows, int columns,
               const T* a, int ld) {
  if (transpose != Transpose::kNo) std::swap(rows, columns);
  return Matrix(layout, rows, columns, a, ld);
}

template <typename T>
Strided Triangular(Layout layout, Triangle triangle, int n, const T* a,
                   int ld) {
  Strided matrix = Matrix(layout, n, n, a, ld);
  matrix.region.slope = 1;
  if ((triangle == Triangle::kUpper) == (layout == Layout::kColMajor)) {
    matrix.region.begin = -int64_t{n};
    matrix.region.end = 1;
  }
  return matrix;
}

template <typename T>
Strided Band(Layout layout, int m, int n, int64_t kl, int64_t ku, const T* a,
             int ld) {
  if (layout == Layout::kRowMajor) {
    std::swap(m, n);
    std::swap(kl, ku);
  }
  const int64_t length = kl + ku + 1;
  Region region = Lines(a, n, length, ld);
  region.begin = ku;
  region.end = ku + m;
  region.slope = -1;
  return {{region}, static_cast<size_t>(length), ld >= length};
}

template <typename T>
Strided TriangularBand(Layout layout, Triangle triangle, int n, int k,
                       const T* a, int ld) {
  const bool is_upper = triangle == Triangle::kUpper;
  return Band(layout, n, n, is_upper ? 0 : k, is_upper ? k : 0, a, ld);
}

// An operand is an input, unless one of the following says otherwise.

// An input that the routine multiplies by `alpha`.
template <typename T, typename Kind>
Kind Times(T alpha, Kind operand) {
  operand.is_read = alpha != T{0};
  return operand;
}

// An output that becomes `alpha` times something, plus `beta` times itself.
template <typename T, typename U, typename Kind>
Kind Updated(T alpha, U beta, Kind operand) {
  operand.is_read = beta != U{0};
  operand.is_written = alpha != T{0} || beta != U{1};
  return operand;
}

template <typename Kind>
Kind InPlace(Kind operand) {
  operand.is_written = true;
  return operand;
}

template <typename Kind>
Kind Overwritten(Kind operand) {
  operand.is_read = false;
  return InPlace(operand);
}

}  // namespace clblast::netlib

#endif  // CLBLAST_NETLIB_DEVICE_ARGUMENTS_H_
