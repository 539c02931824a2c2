// Many small problems in one call.

#ifndef CLBLAST_ROUTINES_BATCHED_H_
#define CLBLAST_ROUTINES_BATCHED_H_

#include "absl/status/status.h"
#include "clblast/core/argument.h"
#include "clblast/kernels/planner.h"

namespace clblast::internal {

absl::Status PlanAxpyBatched(const Planner& planner, size_t n,
                             const ScalarArray& alphas,
                             const BatchedArgument& x, const BatchedArgument& y,
                             size_t batch_count);
absl::Status PlanGemmBatched(const Planner& planner, Layout layout,
                             Transpose a_transpose, Transpose b_transpose,
                             size_t m, size_t n, size_t k,
                             const ScalarArray& alphas,
                             const BatchedArgument& a, const BatchedArgument& b,
                             const ScalarArray& betas, const BatchedArgument& c,
                             size_t batch_count);
absl::Status PlanGemmStridedBatched(
    const Planner& planner, Layout layout, Transpose a_transpose,
    Transpose b_transpose, size_t m, size_t n, size_t k, Scalar alpha,
    const StridedMatrixArgument& a, const StridedMatrixArgument& b, Scalar beta,
    const StridedMatrixArgument& c, size_t batch_count);

}  // namespace clblast::internal

#endif  // CLBLAST_ROUTINES_BATCHED_H_
