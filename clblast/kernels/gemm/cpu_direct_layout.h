// What cpu_direct.cl and its native kernel are told of a product.

#ifndef CLBLAST_KERNELS_GEMM_CPU_DIRECT_LAYOUT_H_
#define CLBLAST_KERNELS_GEMM_CPU_DIRECT_LAYOUT_H_

#include <cstdint>

#include "clblast/core/opencl.h"

namespace clblast::internal {

struct Placement {
  std::int32_t offset, row_stride, column_stride;
};

// POCL takes longer over a call's arguments than a small product does, and
// least long over one vector of ints.
struct DirectLayout {
  Placement a, b, c;
  std::int32_t m, n, k;
  std::int32_t conjugates_a, conjugates_b;
  // A group's part of C. Groups share out either the rows or the columns.
  std::int32_t group_rows, group_columns;
};
static_assert(sizeof(DirectLayout) == sizeof(cl_int16));

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_GEMM_CPU_DIRECT_LAYOUT_H_
