// The triangular solve family. It substitutes, and never inverts a block, so it
// is backward stable. Large triangles are halved, and what lies between the
// halves goes to the matvec or GEMM family. Only a GPU with few right-hand
// sides goes through the triangle in segments instead.

#ifndef CLBLAST_KERNELS_SOLVE_SOLVE_H_
#define CLBLAST_KERNELS_SOLVE_SOLVE_H_

#include "clblast/kernels/planner.h"

namespace clblast::internal {

// x = inverse(a) * x. The triangle may be dense, banded or packed.
void AppendVectorSolve(const Planner& planner, const MatrixView& a,
                       const VectorView& x);

// b = alpha * inverse(a) * b, for each entry of a strided batch. The triangle
// is dense, and alpha is not zero.
void AppendMatrixSolve(const Planner& planner, Scalar alpha,
                       const MatrixView& a, const MatrixView& b,
                       Index batch_count = 1);

// A launch of every program that the functions above can use.
void AppendEverySolve(const Planner& planner, DataType type);

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_SOLVE_SOLVE_H_
