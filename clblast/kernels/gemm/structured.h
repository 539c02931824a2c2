// Products whose A has zeros that its structure implies. GEMM multiplies those,
// so these also take out the NaNs that come of it.

#ifndef CLBLAST_KERNELS_GEMM_STRUCTURED_H_
#define CLBLAST_KERNELS_GEMM_STRUCTURED_H_

#include "clblast/kernels/gemm/problem.h"
#include "clblast/kernels/planner.h"

namespace clblast::internal {

// b = alpha * a * b, where `a` is triangular and alpha is not zero.
void AppendTriangularProduct(const Planner& planner, Scalar alpha,
                             const MatrixView& a, const MatrixView& b);

// As AppendGemm(), for one product whose `a` or `b` is Hermitian.
void AppendHermitianProduct(const Planner& planner, const GemmProblem& problem);

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_GEMM_STRUCTURED_H_
