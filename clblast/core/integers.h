// Sizes, offsets and strides, and arithmetic on them.

#ifndef CLBLAST_CORE_INTEGERS_H_
#define CLBLAST_CORE_INTEGERS_H_

#include <cstdint>

#include "absl/numeric/bits.h"

namespace clblast::internal {

// OpenCL C's long. The argument checks keep every value far from overflow.
using Index = std::int64_t;

// A size that nothing reaches, and to which others can still be added.
constexpr Index kUnbounded = Index{1} << 61;

constexpr Index kKiB = 1024;
constexpr Index kMiB = 1024 * kKiB;
constexpr Index kGiB = 1024 * kMiB;

constexpr Index CeilDiv(Index value, Index step) {
  return (value + step - 1) / step;
}

constexpr Index RoundUp(Index value, Index step) {
  return CeilDiv(value, step) * step;
}

// The bits of an r for which floor(r (n + 1) / 2^64) is n / divisor, for any n
// and divisor of 32 bits.
constexpr Index Reciprocal(Index divisor) {
  return static_cast<Index>(~std::uint64_t{0} / divisor);
}

// Where to cut `size` in two, so that the first part is a multiple of `unit`.
constexpr Index FirstHalf(Index size, Index unit) {
  return RoundUp(CeilDiv(size, 2), unit);
}

constexpr bool IsPowerOfTwo(Index value) {
  return value > 0 && (value & (value - 1)) == 0;
}

// The largest power of two that is at most `value`; 1 if there is none.
constexpr Index FloorPowerOfTwo(Index value) {
  return value < 1 ? 1 : absl::bit_floor(static_cast<std::uint64_t>(value));
}

}  // namespace clblast::internal

#endif  // CLBLAST_CORE_INTEGERS_H_
