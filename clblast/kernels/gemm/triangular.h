// Multiplies by a triangular matrix in place, on GEMM's variants.

#ifndef CLBLAST_KERNELS_GEMM_TRIANGULAR_H_
#define CLBLAST_KERNELS_GEMM_TRIANGULAR_H_

#include "clblast/kernels/planner.h"

namespace clblast::internal {

// b = alpha * a * b, where alpha is not zero.
void AppendTriangularProduct(const Planner& planner, Scalar alpha,
                             const MatrixView& a, const MatrixView& b);

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_GEMM_TRIANGULAR_H_
