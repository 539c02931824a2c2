#include "clblast/kernels/pack/convolution.h"

#include "clblast/kernels/common/launch_blocks.h"

namespace clblast::internal {
namespace {

constexpr ProgramSource kConvolution = {"pack/convolution",
#include "clblast/kernels/pack/convolution.cl.inc"
                                        ,
                                        {"DIMX", "DIMY", "WPTX", "WPTY"}};

ProgramKey Program(const Planner& planner) {
  const CopyShape& shape = planner.parameters.copy;
  return {kConvolution,
          planner.precision,
          {shape.dim_x, shape.dim_y, shape.work_x, shape.work_y}};
}

bool ReachesPadding(const ConvolutionAxis& axis) {
  return axis.pad > 0 || axis.dilation * (axis.kernel - 1) >= axis.size;
}

// The kernel writes `output`, whose first row is `first_row` of the whole.
void Append(const Planner& planner, const char* kernel,
            const Convolution& convolution, const MatrixView& input,
            const MatrixView& output, Index first_row, Index items) {
  const CopyShape& shape = planner.parameters.copy;
  const ProgramKey program = Program(planner);
  const TileGrid tiles = {shape.tile_rows(), shape.tile_columns(),
                          shape.dim_x * shape.dim_y};
  ForEachLaunchBlock(
      output.rows, output.columns, items, tiles, [&](const LaunchBlock& block) {
        planner.plan.Add(program, kernel, block.grid)
            .Arguments(convolution, input.buffer,
                       input.FromItem(block.item).layout(),
                       Written{output.buffer}, block.Of(output).layout(),
                       first_row + block.row, block.column);
      });
}

}  // namespace

void AppendIm2col(const Planner& planner, const Convolution& convolution,
                  const MatrixView& images, const MatrixView& unrolled,
                  Index first_position, Index items) {
  Append(planner, "Im2col", convolution, images, unrolled, first_position,
         items);
}

void AppendCol2im(const Planner& planner, const Convolution& convolution,
                  const MatrixView& unrolled, const MatrixView& image) {
  Append(planner, "Col2im", convolution, unrolled, image, 0, 1);
}

void AppendRecomputeBorders(const Planner& planner,
                            const Convolution& convolution,
                            const MatrixView& images, const MatrixView& filters,
                            const MatrixView& results, Index items) {
  if (!ReachesPadding(convolution.y) && !ReachesPadding(convolution.x)) return;
  const CopyShape& shape = planner.parameters.copy;
  const TileGrid one_filter = {1, 1, shape.dim_x * shape.dim_y};
  ForEachLaunchBlock(
      1, filters.columns, 1, one_filter, [&](const LaunchBlock& block) {
        const auto part = [&](const MatrixView& matrix) {
          return matrix.Block(0, block.column, matrix.rows, block.columns)
              .layout();
        };
        planner.plan.Add(Program(planner), "RecomputeBorders", block.grid)
            .Arguments(convolution, images.buffer, images.layout(),
                       filters.buffer, part(filters), Written{results.buffer},
                       part(results), items);
      });
}

}  // namespace clblast::internal
