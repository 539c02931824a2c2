// The interface's precisions, which end here: below, views have data types.

#ifndef CLBLAST_API_PRECISION_H_
#define CLBLAST_API_PRECISION_H_

#include <array>
#include <cstddef>

#include "clblast/core/data_type.h"
#include "clblast/core/error.h"

namespace clblast::internal {

// In the order of the table of data types.
inline constexpr std::array<Precision, 5> kPrecisions = {
    Precision::kSingle, Precision::kDouble, Precision::kComplexSingle,
    Precision::kComplexDouble, Precision::kHalf};

// `precision` is one of those.
constexpr DataType TypeOf(Precision precision) {
  std::size_t row = 0;
  while (kPrecisions.at(row) != precision) ++row;
  return DataType(row);
}

inline absl::StatusOr<DataType> TypeOrError(Precision precision,
                                            StatusCode code) {
  for (const Precision known : kPrecisions) {
    if (precision == known) return TypeOf(precision);
  }
  return Error(code,
               "the precision is %d, but must be 16, 32, 64, 3232 or 6464",
               static_cast<int>(precision));
}

static_assert(TypeOf(Precision::kHalf) == kHalf);

}  // namespace clblast::internal

#endif  // CLBLAST_API_PRECISION_H_
