// Tuning parameters by their public names, and the values worth trying. Each
// set of parameters has
//
//   std::vector<Field> Fields();
//   absl::Status Check(const DeviceInfo&, Precision) const;
//   static std::vector<Space<...>> Spaces(const DeviceInfo&, Precision);

#ifndef CLBLAST_KERNELS_COMMON_FIELD_H_
#define CLBLAST_KERNELS_COMMON_FIELD_H_

#include <cstddef>
#include <functional>
#include <vector>

#include "clblast/core/integers.h"

namespace clblast::internal {

struct Field {
  const char* name;
  Index* value;
};

using Axes = std::vector<std::vector<Index>>;
// A position along each axis.
using Point = std::vector<std::size_t>;

// A grid of sets, on which neighbours behave alike. An axis need not be a
// parameter: a tile is best searched as a group and the work of an item. Sets
// that fail their Check() are left out.
template <typename Set>
struct Space {
  Axes axes;
  // From a value of each axis.
  std::function<Set(const std::vector<Index>&)> make;
};

// The one name that callers may leave out. Zero is the portable variant.
inline constexpr const char* kVariantField = "VARIANT";

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_COMMON_FIELD_H_
