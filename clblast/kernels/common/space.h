// The values of tuning parameters that are worth trying.

#ifndef CLBLAST_KERNELS_COMMON_SPACE_H_
#define CLBLAST_KERNELS_COMMON_SPACE_H_

#include <cstddef>
#include <functional>
#include <vector>

#include "clblast/core/integers.h"

namespace clblast::internal {

using Axes = std::vector<std::vector<Index>>;
// A position along each axis.
using Point = std::vector<std::size_t>;

// A grid of sets, on which neighbours behave alike. An axis need not be a
// parameter: a tile is best searched as a work-group and a work-item's share.
// Sets that fail their Check() are left out.
template <typename Set>
struct Space {
  Axes axes;
  // From a value of each axis.
  std::function<Set(const std::vector<Index>&)> make;
};

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_COMMON_SPACE_H_
