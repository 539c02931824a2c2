// What map.cl and its native kernels are told of the vectors.

#ifndef CLBLAST_KERNELS_MAP_LAYOUT_H_
#define CLBLAST_KERNELS_MAP_LAYOUT_H_

#include "clblast/core/view.h"

namespace clblast::internal {

struct MapLayout {
  VectorLayout x;
  VectorLayout y;
  Index span;  // The elements that one group takes.
};

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_MAP_LAYOUT_H_
