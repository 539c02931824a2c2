// Multiplies by a Hermitian matrix, on GEMM's variants.

#ifndef CLBLAST_KERNELS_GEMM_HERMITIAN_H_
#define CLBLAST_KERNELS_GEMM_HERMITIAN_H_

#include "clblast/kernels/gemm/problem.h"
#include "clblast/kernels/planner.h"

namespace clblast::internal {

// As AppendGemm(), for one item whose `a` or `b` is Hermitian. The diagonal's
// imaginary parts multiply nothing.
void AppendHermitianProduct(const Planner& planner, const GemmProblem& problem);

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_GEMM_HERMITIAN_H_
