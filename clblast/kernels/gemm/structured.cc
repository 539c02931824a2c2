#include "clblast/kernels/gemm/structured.h"

#include <algorithm>

#include "clblast/kernels/gemm/gemm.h"
#include "clblast/kernels/gemm/recompute_nans.cl.h"
#include "clblast/kernels/launch_blocks.h"
#include "clblast/kernels/pack/copy.h"

namespace clblast::internal {
namespace {

constexpr Source kRecomputeNans(kRecomputeNansCl, "WORK_ITEMS", "PER_ITEM");

// How many columns of a matrix in scratch leave half of it to GEMM.
Index ColumnsInScratch(const Planner& planner, const MatrixView& matrix) {
  return std::max<Index>(1, planner.plan.ScratchAvailable() / 2 /
                                matrix.type.BytesOf(matrix.rows));
}

void AppendAndMend(const Planner& planner, const GemmProblem& problem) {
  const MatrixView &a = problem.a, &b = problem.b, &c = problem.c;
  // If C's old values count, the product waits in scratch until it is right.
  const MatrixView product =
      problem.beta.Is(0) ? c : planner.ScratchLike(c, c.rows, c.columns);
  AppendGemm(planner, {problem.alpha, a, b, Scalar(0), product});

  const bool is_cpu = planner.device.is_cpu, transposed = !c.IsColumnMajor();
  const Index group_size =
      std::min<Index>(is_cpu ? 1 : 64, planner.device.max_group_size);
  const Index per_item = is_cpu ? 4096 : 16, run = group_size * per_item;
  const TileGrid tile = {transposed ? 1 : run, transposed ? run : 1,
                         group_size};
  ForEachLaunchBlock(c.rows, c.columns, 1, tile, [&](const LaunchBlock& block) {
    const auto as_stored = [&](const MatrixView& matrix) {
      const MatrixView part = block.Of(matrix);
      return (transposed ? part.Transposed() : part).layout();
    };
    planner.plan
        .Add(kRecomputeNans.Key(c.type, group_size, per_item), "RecomputeNans",
             block.grid)
        .Arguments(
            a.buffer, a.Block(block.row, 0, block.rows, a.columns).layout(),
            b.buffer, b.Block(0, block.column, b.rows, block.columns).layout(),
            product.buffer, as_stored(product), Written{c.buffer}, as_stored(c),
            Index{transposed}, problem.alpha.value, problem.beta.value);
  });
}

}  // namespace

void AppendTriangularProduct(const Planner& planner, Scalar alpha,
                             const MatrixView& a, const MatrixView& b) {
  const Index columns = ColumnsInScratch(planner, b);
  for (Index j = 0; j < b.columns; j += columns) {
    const Plan::ScratchScope scope(planner.plan);
    const MatrixView part = b.Block(0, j, b.rows, columns);
    const MatrixView copy = planner.ScratchLike(part, part.rows, part.columns);
    AppendCopy(planner, part, copy);
    AppendAndMend(planner, {alpha, a, copy, Scalar(0), part});
  }
}

void AppendHermitianProduct(const Planner& planner,
                            const GemmProblem& problem) {
  if (problem.alpha.Is(0)) return AppendGemm(planner, problem);
  const auto& [alpha, a, b, beta, c, batch_count, fusion] =
      problem.a.structure.Has(Structure::kHermitian) ? problem
                                                     : problem.Transposed();
  const Index columns = beta.Is(0) ? c.columns : ColumnsInScratch(planner, c);
  for (Index j = 0; j < c.columns; j += columns) {
    const Plan::ScratchScope scope(planner.plan);
    AppendAndMend(planner, {alpha, a, b.Block(0, j, b.rows, columns), beta,
                            c.Block(0, j, c.rows, columns)});
  }
}

}  // namespace clblast::internal
