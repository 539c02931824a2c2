#include "clblast/kernels/gemm/hermitian.h"

#include "clblast/kernels/gemm/gemm.h"
#include "clblast/kernels/gemm/recompute_nans.h"

namespace clblast::internal {

void AppendHermitianProduct(const Planner& planner,
                            const GemmProblem& problem) {
  if (problem.alpha.Is(0)) return AppendGemm(planner, problem);
  const auto& [alpha, a, b, beta, c, items] =
      problem.a.structure.Has(Structure::kHermitian) ? problem
                                                     : problem.Transposed();
  // If C's old values count, the product waits in scratch until it is right.
  const Index columns = beta.Is(0) ? c.columns : ColumnsInScratch(planner, c);
  for (Index j = 0; j < c.columns; j += columns) {
    const Plan::ScratchScope scope(planner.plan);
    const GemmProblem part = {alpha, a, b.Block(0, j, b.rows, columns), beta,
                              c.Block(0, j, c.rows, columns)};
    const MatrixView product =
        beta.Is(0) ? part.c : ScratchLike(planner, part.c);
    AppendGemm(planner, {alpha, a, part.b, Scalar(0), product});
    AppendRecomputeNans(planner, part, product);
  }
}

}  // namespace clblast::internal
