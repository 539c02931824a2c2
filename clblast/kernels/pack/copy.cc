#include "clblast/kernels/pack/copy.h"

#include "clblast/kernels/common/launch_blocks.h"

namespace clblast::internal {
namespace {

constexpr ProgramSource kCopy = {
    "pack/copy",
#include "clblast/kernels/pack/copy.cl.inc"
    ,
    {"DIMX", "DIMY", "WPTX", "WPTY", "THROUGH_LOCAL", "PADDING"}};

bool IsWholeTiles(const MatrixView& source, const CopyShape& shape) {
  return source.rows % shape.tile_rows() == 0 &&
         source.columns % shape.tile_columns() == 0;
}

}  // namespace

void AppendCopy(const Planner& planner, const MatrixView& source,
                const MatrixView& destination, Scalar alpha, Index items) {
  if (destination.row_stride != 1) {
    AppendCopy(planner, source.Transposed(), destination.Transposed(), alpha,
               items);
    return;
  }
  const Parameters& parameters = planner.parameters;
  const bool transposes =
      source.row_stride != 1 || source.structure.Has(Structure::kMirrored);
  CopyShape shape = parameters.pad;
  Index padding = 0;
  if (transposes) {
    TransposeShape square = parameters.pad_transpose;
    if (IsWholeTiles(source, parameters.transpose.AsCopy())) {
      square = parameters.transpose;
    }
    shape = square.AsCopy();
    padding = square.padding;
  } else if (IsWholeTiles(source, parameters.copy)) {
    shape = parameters.copy;
  }

  const ProgramKey program(kCopy, planner.precision,
                           {shape.dim_x, shape.dim_y, shape.work_x,
                            shape.work_y, transposes, padding});
  // With alpha = 0 the source is not read.
  const MatrixView read = alpha == 0.0 ? source.Block(0, 0, 0, 0) : source;
  const TileGrid tiles = {shape.tile_rows(), shape.tile_columns(),
                          shape.dim_x * shape.dim_y};
  ForEachLaunchBlock(destination.rows, destination.columns, items, tiles,
                     [&](const LaunchBlock& block) {
                       planner.plan.Add(program, "CopyMatrix", block.grid)
                           .Arguments(read.buffer, block.Of(read).layout(),
                                      Written{destination.buffer},
                                      block.Of(destination).layout(),
                                      planner.plan.TableBuffer(), alpha);
                     });
}

void AppendEveryCopy(const Planner& planner) {
  const Parameters& p = planner.parameters;
  // Whole tiles of each shape, and a little more.
  for (const Index extra : {0, 1}) {
    const MatrixView straight = PlaceholderMatrix(
        p.copy.tile_rows() + extra, p.copy.tile_columns() + extra);
    AppendCopy(planner, straight, straight);
    const Index side = 2 * p.transpose.AsCopy().tile_rows() + extra;
    AppendCopy(planner, PlaceholderMatrix(side, side).Transposed(),
               PlaceholderMatrix(side, side));
  }
}

}  // namespace clblast::internal
