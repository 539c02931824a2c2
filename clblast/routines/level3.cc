#include "clblast/kernels/gemm/gemm.h"
#include "clblast/routines/checker.h"
#include "clblast/routines/routines.h"

namespace clblast::internal {

absl::Status PlanGemm(const Planner& planner, Layout layout,
                      Transpose a_transpose, Transpose b_transpose,
                      std::size_t m, std::size_t n, std::size_t k, Scalar alpha,
                      const MatrixArgument& a, const MatrixArgument& b,
                      Scalar beta, const MatrixArgument& c) {
  Checker check(planner);
  check.Sizes({{"m", m}, {"n", n}, {"k", k}});
  const GemmProblem problem = {alpha,
                               check.Matrix(kA, a, layout, m, k, a_transpose),
                               check.Matrix(kB, b, layout, k, n, b_transpose),
                               beta, check.Matrix(kC, c, layout, m, n)};
  CLBLAST_RETURN_IF_ERROR(check.status());
  AppendGemm(planner, problem);
  return absl::OkStatus();
}

}  // namespace clblast::internal
