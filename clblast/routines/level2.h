// Routines on a matrix and vectors. A real Hermitian matrix is symmetric, so
// Hemv, Her and their kin also serve as Symv, Syr and theirs.

#ifndef CLBLAST_ROUTINES_LEVEL2_H_
#define CLBLAST_ROUTINES_LEVEL2_H_

#include "absl/status/status.h"
#include "clblast/core/argument.h"
#include "clblast/kernels/planner.h"

namespace clblast::internal {

absl::Status PlanGemv(const Planner& planner, Layout layout,
                      Transpose a_transpose, size_t m, size_t n, Scalar alpha,
                      const MatrixArgument& a, const VectorArgument& x,
                      Scalar beta, const VectorArgument& y);
absl::Status PlanGbmv(const Planner& planner, Layout layout,
                      Transpose a_transpose, size_t m, size_t n, size_t kl,
                      size_t ku, Scalar alpha, const MatrixArgument& a,
                      const VectorArgument& x, Scalar beta,
                      const VectorArgument& y);
absl::Status PlanHemv(const Planner& planner, Layout layout, Triangle triangle,
                      size_t n, Scalar alpha, const MatrixArgument& a,
                      const VectorArgument& x, Scalar beta,
                      const VectorArgument& y);
absl::Status PlanHbmv(const Planner& planner, Layout layout, Triangle triangle,
                      size_t n, size_t k, Scalar alpha, const MatrixArgument& a,
                      const VectorArgument& x, Scalar beta,
                      const VectorArgument& y);
absl::Status PlanHpmv(const Planner& planner, Layout layout, Triangle triangle,
                      size_t n, Scalar alpha, const ArrayArgument& ap,
                      const VectorArgument& x, Scalar beta,
                      const VectorArgument& y);
absl::Status PlanTrmv(const Planner& planner, Layout layout, Triangle triangle,
                      Transpose a_transpose, Diagonal diagonal, size_t n,
                      const MatrixArgument& a, const VectorArgument& x);
absl::Status PlanTbmv(const Planner& planner, Layout layout, Triangle triangle,
                      Transpose a_transpose, Diagonal diagonal, size_t n,
                      size_t k, const MatrixArgument& a,
                      const VectorArgument& x);
absl::Status PlanTpmv(const Planner& planner, Layout layout, Triangle triangle,
                      Transpose a_transpose, Diagonal diagonal, size_t n,
                      const ArrayArgument& ap, const VectorArgument& x);
absl::Status PlanTrsv(const Planner& planner, Layout layout, Triangle triangle,
                      Transpose a_transpose, Diagonal diagonal, size_t n,
                      const MatrixArgument& a, const VectorArgument& x);
absl::Status PlanTbsv(const Planner& planner, Layout layout, Triangle triangle,
                      Transpose a_transpose, Diagonal diagonal, size_t n,
                      size_t k, const MatrixArgument& a,
                      const VectorArgument& x);
absl::Status PlanTpsv(const Planner& planner, Layout layout, Triangle triangle,
                      Transpose a_transpose, Diagonal diagonal, size_t n,
                      const ArrayArgument& ap, const VectorArgument& x);
// Also Geru.
absl::Status PlanGer(const Planner& planner, Layout layout, size_t m, size_t n,
                     Scalar alpha, const VectorArgument& x,
                     const VectorArgument& y, const MatrixArgument& a);
absl::Status PlanGerc(const Planner& planner, Layout layout, size_t m, size_t n,
                      Scalar alpha, const VectorArgument& x,
                      const VectorArgument& y, const MatrixArgument& a);
absl::Status PlanHer(const Planner& planner, Layout layout, Triangle triangle,
                     size_t n, Scalar alpha, const VectorArgument& x,
                     const MatrixArgument& a);
absl::Status PlanHpr(const Planner& planner, Layout layout, Triangle triangle,
                     size_t n, Scalar alpha, const VectorArgument& x,
                     const ArrayArgument& ap);
absl::Status PlanHer2(const Planner& planner, Layout layout, Triangle triangle,
                      size_t n, Scalar alpha, const VectorArgument& x,
                      const VectorArgument& y, const MatrixArgument& a);
absl::Status PlanHpr2(const Planner& planner, Layout layout, Triangle triangle,
                      size_t n, Scalar alpha, const VectorArgument& x,
                      const VectorArgument& y, const ArrayArgument& ap);

}  // namespace clblast::internal

#endif  // CLBLAST_ROUTINES_LEVEL2_H_
