#include "clblast/kernels/gemm/recompute_nans.h"

#include <algorithm>

#include "clblast/kernels/common/launch_blocks.h"

namespace clblast::internal {
namespace {

constexpr ProgramSource kRecomputeNans = {"gemm/recompute_nans",
#include "clblast/kernels/gemm/recompute_nans.cl.inc"
                                          ,
                                          {"WGS", "WPT"}};

}  // namespace

void AppendRecomputeNans(const Planner& planner, const GemmProblem& problem,
                         const MatrixView& product) {
  const Index group_size =
      planner.device.is_cpu
          ? 1
          : std::min<Index>(64, planner.device.max_group_size);
  const Index work = planner.device.is_cpu ? 4096 : 16;
  const ProgramKey program(kRecomputeNans, planner.precision,
                           {group_size, work});
  const MatrixView &a = problem.a, &b = problem.b, &c = problem.c;
  const bool transposed = !c.IsColumnMajor();
  const TileGrid tile = {transposed ? 1 : group_size * work,
                         transposed ? group_size * work : 1, group_size};
  ForEachLaunchBlock(c.rows, c.columns, 1, tile, [&](const LaunchBlock& block) {
    const auto as_stored = [&](const MatrixView& matrix) {
      const MatrixView part = block.Of(matrix);
      return (transposed ? part.Transposed() : part).layout();
    };
    planner.plan.Add(program, "RecomputeNans", block.grid)
        .Arguments(
            a.buffer, a.Block(block.row, 0, block.rows, a.columns).layout(),
            b.buffer, b.Block(0, block.column, b.rows, block.columns).layout(),
            product.buffer, as_stored(product), Written{c.buffer}, as_stored(c),
            Index{transposed}, problem.alpha.value, problem.beta.value);
  });
}

MatrixView ScratchLike(const Planner& planner, const MatrixView& matrix) {
  return matrix.IsColumnMajor()
             ? planner.ScratchMatrix(matrix.rows, matrix.columns)
             : planner.ScratchMatrix(matrix.columns, matrix.rows).Transposed();
}

Index ColumnsInScratch(const Planner& planner, const MatrixView& matrix) {
  const Index column_bytes = matrix.rows * ElementBytes(planner.precision);
  return std::max<Index>(1, planner.plan.ScratchAvailable() / 2 / column_bytes);
}

}  // namespace clblast::internal
