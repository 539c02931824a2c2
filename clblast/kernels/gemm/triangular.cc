#include "clblast/kernels/gemm/triangular.h"

#include "clblast/kernels/gemm/gemm.h"
#include "clblast/kernels/gemm/recompute_nans.h"
#include "clblast/kernels/pack/copy.h"

namespace clblast::internal {

void AppendTriangularProduct(const Planner& planner, Scalar alpha,
                             const MatrixView& a, const MatrixView& b) {
  // B is read from a copy.
  const Index columns = ColumnsInScratch(planner, b);
  for (Index j = 0; j < b.columns; j += columns) {
    const Plan::ScratchScope scope(planner.plan);
    const MatrixView part = b.Block(0, j, b.rows, columns);
    const GemmProblem problem = {alpha, a, ScratchLike(planner, part),
                                 Scalar(0), part};
    AppendCopy(planner, part, problem.b);
    AppendGemm(planner, problem);
    AppendRecomputeNans(planner, problem, part);
  }
}

}  // namespace clblast::internal
