#include "clblast/routines/batched.h"

#include <algorithm>

#include "clblast/kernels/gemm/gemm.h"
#include "clblast/kernels/map/map.h"
#include "clblast/routines/checker.h"

namespace clblast::internal {

absl::Status PlanAxpyBatched(const Planner& planner, size_t n,
                             const ScalarArray& alphas,
                             const BatchedArgument& x, const BatchedArgument& y,
                             size_t batch_count) {
  Checker check(planner);
  check.BatchCount(batch_count);
  check.Sizes({{"n", n}});
  const MapProblem problem = {
      MapProblem::kAxpy,
      check.Vectors(kX, x, batch_count, n),
      check.Vectors(kY, y, batch_count, n),
      {},
      check.Factors("alphas", alphas, x.buffer.type, batch_count),
      {},
      static_cast<Index>(batch_count)};
  if (check.ok()) AppendMap(planner, problem);
  return check.status();
}

absl::Status PlanGemmBatched(const Planner& planner, Layout layout,
                             Transpose a_transpose, Transpose b_transpose,
                             size_t m, size_t n, size_t k,
                             const ScalarArray& alphas,
                             const BatchedArgument& a, const BatchedArgument& b,
                             const ScalarArray& betas, const BatchedArgument& c,
                             size_t batch_count) {
  Checker check(planner);
  check.BatchCount(batch_count);
  check.Sizes({{"m", m}, {"n", n}, {"k", k}});
  const MatrixView a_view =
      check.Matrices(kA, a, batch_count, layout, m, k, a_transpose);
  const MatrixView b_view =
      check.Matrices(kB, b, batch_count, layout, k, n, b_transpose);
  const MatrixView c_view = check.Matrices(kC, c, batch_count, layout, m, n);
  const GemmProblem problem = {
      check.Factors("alphas", alphas, c.buffer.type, batch_count),
      a_view,
      b_view,
      check.Factors("betas", betas, c.buffer.type, batch_count),
      c_view,
      static_cast<Index>(batch_count)};
  if (check.ok()) AppendGemm(planner, problem);
  return check.status();
}

absl::Status PlanGemmStridedBatched(
    const Planner& planner, Layout layout, Transpose a_transpose,
    Transpose b_transpose, size_t m, size_t n, size_t k, Scalar alpha,
    const StridedMatrixArgument& a, const StridedMatrixArgument& b, Scalar beta,
    const StridedMatrixArgument& c, size_t batch_count) {
  Checker check(planner);
  check.BatchCount(batch_count);
  check.Sizes({{"m", m},
               {"n", n},
               {"k", k},
               {"c_stride", std::min<size_t>(c.stride, 1)}});
  const GemmProblem problem = {
      alpha,
      check.Matrices(kA, a, batch_count, layout, m, k, a_transpose),
      check.Matrices(kB, b, batch_count, layout, k, n, b_transpose),
      beta,
      check.Matrices(kC, c, batch_count, layout, m, n),
      static_cast<Index>(batch_count)};
  if (check.ok()) AppendGemm(planner, problem);
  return check.status();
}

}  // namespace clblast::internal
