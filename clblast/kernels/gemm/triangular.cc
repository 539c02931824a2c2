#include "clblast/kernels/gemm/triangular.h"

#include <algorithm>

#include "clblast/kernels/common/launch_blocks.h"
#include "clblast/kernels/gemm/gemm.h"
#include "clblast/kernels/pack/copy.h"

namespace clblast::internal {
namespace {

constexpr ProgramSource kTriangular = {"gemm/triangular",
#include "clblast/kernels/gemm/triangular.cl.inc"
                                       ,
                                       {"WGS", "WPT"}};

void AppendRecomputeNans(const Planner& planner, Scalar alpha,
                         const MatrixView& a, const MatrixView& b,
                         const MatrixView& c) {
  const Index group_size =
      planner.device.is_cpu
          ? 1
          : std::min<Index>(64, planner.device.max_group_size);
  const Index work = planner.device.is_cpu ? 4096 : 16;
  const ProgramKey program(kTriangular, planner.precision, {group_size, work});
  const bool transposed = !c.IsColumnMajor();
  const TileGrid tile = {transposed ? 1 : group_size * work,
                         transposed ? group_size * work : 1, group_size};
  ForEachLaunchBlock(c.rows, c.columns, 1, tile, [&](const LaunchBlock& block) {
    planner.plan.Add(program, "RecomputeNans", block.grid)
        .Arguments(
            a.buffer, a.Block(block.row, 0, block.rows, a.columns).layout(),
            b.buffer, b.Block(0, block.column, b.rows, block.columns).layout(),
            Written{c.buffer},
            (transposed ? block.Of(c).Transposed() : block.Of(c)).layout(),
            Index{transposed}, alpha);
  });
}

}  // namespace

void AppendTriangularProduct(const Planner& planner, Scalar alpha,
                             const MatrixView& a, const MatrixView& b) {
  // B is read from a copy, which leaves half of the scratch to GEMM.
  const Index column_bytes = b.rows * ElementBytes(planner.precision);
  const Index columns =
      std::max<Index>(1, planner.plan.ScratchAvailable() / 2 / column_bytes);
  for (Index j = 0; j < b.columns; j += columns) {
    const Plan::ScratchScope scope(planner.plan);
    const MatrixView part = b.Block(0, j, b.rows, columns);
    const MatrixView copy =
        b.IsColumnMajor()
            ? planner.ScratchMatrix(part.rows, part.columns)
            : planner.ScratchMatrix(part.columns, part.rows).Transposed();
    AppendCopy(planner, part, copy);
    AppendGemm(planner, {alpha, a, copy, Scalar(0), part});
    AppendRecomputeNans(planner, alpha, a, copy, part);
  }
}

}  // namespace clblast::internal
