// Takes out of a product the NaNs that came of the zeros that A's structure
// implies.

#ifndef CLBLAST_KERNELS_GEMM_RECOMPUTE_NANS_H_
#define CLBLAST_KERNELS_GEMM_RECOMPUTE_NANS_H_

#include "clblast/kernels/gemm/problem.h"
#include "clblast/kernels/planner.h"

namespace clblast::internal {

// Finishes `problem`, of one item, whose alpha * a * b GEMM has left in
// `product`. That is c itself if beta is zero, and otherwise ScratchLike(c).
void AppendRecomputeNans(const Planner& planner, const GemmProblem& problem,
                         const MatrixView& product);

// A matrix in scratch of the same size and layout.
MatrixView ScratchLike(const Planner& planner, const MatrixView& matrix);

// How many columns of such a matrix leave half of the scratch to GEMM.
Index ColumnsInScratch(const Planner& planner, const MatrixView& matrix);

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_GEMM_RECOMPUTE_NANS_H_
