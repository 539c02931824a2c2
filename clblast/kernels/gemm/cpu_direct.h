// The direct variant for CPUs. It also serves matvec, as a product with one
// column.

#ifndef CLBLAST_KERNELS_GEMM_CPU_DIRECT_H_
#define CLBLAST_KERNELS_GEMM_CPU_DIRECT_H_

#include "clblast/kernels/gemm/problem.h"
#include "clblast/kernels/planner.h"

namespace clblast::internal {

// Appends one launch, in vectors of `lanes`, or returns false if another kernel
// must or had better take the problem. C may have any strides.
bool TryCpuDirectGemm(const Planner& planner, const GemmProblem& problem,
                      Index lanes);

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_GEMM_CPU_DIRECT_H_
