// Routines on matrices.

#ifndef CLBLAST_ROUTINES_LEVEL3_H_
#define CLBLAST_ROUTINES_LEVEL3_H_

#include "absl/status/status.h"
#include "clblast/core/argument.h"
#include "clblast/kernels/planner.h"

namespace clblast::internal {

absl::Status PlanGemm(const Planner& planner, Layout layout,
                      Transpose a_transpose, Transpose b_transpose, size_t m,
                      size_t n, size_t k, Scalar alpha, const MatrixArgument& a,
                      const MatrixArgument& b, Scalar beta,
                      const MatrixArgument& c);
// Plans that product for every choice of buffers and scalars that could matter,
// so that the plan's scratch covers them all. Only the layouts of the matrices
// count, and the plan is not to be run.
absl::Status PlanAnyGemm(const Planner& planner, DataType type, Layout layout,
                         Transpose a_transpose, Transpose b_transpose, size_t m,
                         size_t n, size_t k, MatrixArgument a, MatrixArgument b,
                         MatrixArgument c);

absl::Status PlanSymm(const Planner& planner, Layout layout, Side side,
                      Triangle triangle, size_t m, size_t n, Scalar alpha,
                      const MatrixArgument& a, const MatrixArgument& b,
                      Scalar beta, const MatrixArgument& c);
absl::Status PlanHemm(const Planner& planner, Layout layout, Side side,
                      Triangle triangle, size_t m, size_t n, Scalar alpha,
                      const MatrixArgument& a, const MatrixArgument& b,
                      Scalar beta, const MatrixArgument& c);
absl::Status PlanSyrk(const Planner& planner, Layout layout, Triangle triangle,
                      Transpose a_transpose, size_t n, size_t k, Scalar alpha,
                      const MatrixArgument& a, Scalar beta,
                      const MatrixArgument& c);
absl::Status PlanHerk(const Planner& planner, Layout layout, Triangle triangle,
                      Transpose a_transpose, size_t n, size_t k, Scalar alpha,
                      const MatrixArgument& a, Scalar beta,
                      const MatrixArgument& c);
absl::Status PlanSyr2k(const Planner& planner, Layout layout, Triangle triangle,
                       Transpose ab_transpose, size_t n, size_t k, Scalar alpha,
                       const MatrixArgument& a, const MatrixArgument& b,
                       Scalar beta, const MatrixArgument& c);
absl::Status PlanHer2k(const Planner& planner, Layout layout, Triangle triangle,
                       Transpose ab_transpose, size_t n, size_t k, Scalar alpha,
                       const MatrixArgument& a, const MatrixArgument& b,
                       Scalar beta, const MatrixArgument& c);
absl::Status PlanTrmm(const Planner& planner, Layout layout, Side side,
                      Triangle triangle, Transpose a_transpose,
                      Diagonal diagonal, size_t m, size_t n, Scalar alpha,
                      const MatrixArgument& a, const MatrixArgument& b);
absl::Status PlanTrsm(const Planner& planner, Layout layout, Side side,
                      Triangle triangle, Transpose a_transpose,
                      Diagonal diagonal, size_t m, size_t n, Scalar alpha,
                      const MatrixArgument& a, const MatrixArgument& b);
absl::Status PlanOmatcopy(const Planner& planner, Layout layout,
                          Transpose a_transpose, size_t m, size_t n,
                          Scalar alpha, const MatrixArgument& a,
                          const MatrixArgument& b);

}  // namespace clblast::internal

#endif  // CLBLAST_ROUTINES_LEVEL3_H_
