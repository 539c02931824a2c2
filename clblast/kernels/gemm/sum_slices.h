// The last step of a product that several groups have summed a slice of each.

#ifndef CLBLAST_KERNELS_GEMM_SUM_SLICES_H_
#define CLBLAST_KERNELS_GEMM_SUM_SLICES_H_

#include "clblast/kernels/planner.h"

namespace clblast::internal {

// In scratch, for each item: `count` tight matrices of C's size, of the values
// that kernels compute with.
struct Slices {
  Index first_byte;
  Index count;
};

// c = alpha * (the sum of the slices) + beta * c. C is column-major.
void AppendSumSlices(const Planner& planner, const Slices& slices,
                     const Factor& alpha, const Factor& beta,
                     const MatrixView& c, Index items = 1);

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_GEMM_SUM_SLICES_H_
