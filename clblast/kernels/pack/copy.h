// Copies matrices: for the caller, and to pack GEMM's operands.

#ifndef CLBLAST_KERNELS_PACK_COPY_H_
#define CLBLAST_KERNELS_PACK_COPY_H_

#include "clblast/kernels/planner.h"

namespace clblast::internal {

// destination = alpha * source, for each of `items`. The source has any strides
// and structure, and counts as zeros beyond its edges. The destination is
// general, and contiguous one way or the other.
void AppendCopy(const Planner& planner, const MatrixView& source,
                const MatrixView& destination, Scalar alpha = 1.0,
                Index items = 1);

// A launch of every program that the functions above can use.
void AppendEveryCopy(const Planner& planner);

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_PACK_COPY_H_
