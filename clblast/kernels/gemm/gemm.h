// The GEMM family: every level-3 routine ends here.

#ifndef CLBLAST_KERNELS_GEMM_GEMM_H_
#define CLBLAST_KERNELS_GEMM_GEMM_H_

#include "clblast/kernels/gemm/problem.h"
#include "clblast/kernels/planner.h"

namespace clblast::internal {

// Chooses a variant from the parameters and the problem, and appends its
// launches. C is contiguous one way or the other, and overlaps neither A nor B.
void AppendGemm(const Planner& planner, const GemmProblem& problem);

// A launch of every program that the functions above can use.
void AppendEveryGemm(const Planner& planner);

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_GEMM_GEMM_H_
