#include "clblast/kernels/pack/convolution.h"

#include "clblast/kernels/launch_blocks.h"
#include "clblast/kernels/pack/convolution.cl.h"

namespace clblast::internal {
namespace {

constexpr Source kConvolution(kConvolutionCl, "GROUP_M", "GROUP_N", "ITEM_M",
                              "ITEM_N");

ProgramKey Program(const Planner& planner, DataType type) {
  const CopyShape& shape = planner.parameters.copy;
  return kConvolution.Key(type, shape.group_m, shape.group_n, shape.item_m,
                          shape.item_n);
}

bool ReachesPadding(const ConvolutionAxis& axis) {
  return axis.pad > 0 || axis.dilation * (axis.taps - 1) >= axis.size;
}

// The kernel writes `output`, whose first row is `first_row` of the whole.
void Append(const Planner& planner, const char* kernel,
            const Convolution& convolution, const MatrixView& input,
            const MatrixView& output, Index first_row, Index batch_count) {
  const CopyShape& shape = planner.parameters.copy;
  const ProgramKey program = Program(planner, input.type);
  const TileGrid tiles = {shape.tile_m(), shape.tile_n(),
                          shape.group_m * shape.group_n};
  ForEachLaunchBlock(output.rows, output.columns, batch_count, tiles,
                     [&](const LaunchBlock& block) {
                       planner.plan.Add(program, kernel, block.grid)
                           .Arguments(convolution, input.buffer,
                                      input.FromEntry(block.entry).layout(),
                                      Written{output.buffer},
                                      block.Of(output).layout(),
                                      first_row + block.row, block.column);
                     });
}

}  // namespace

void AppendIm2col(const Planner& planner, const Convolution& convolution,
                  const MatrixView& images, const MatrixView& unrolled,
                  Index first_position, Index batch_count) {
  Append(planner, "Im2col", convolution, images, unrolled, first_position,
         batch_count);
}

void AppendCol2im(const Planner& planner, const Convolution& convolution,
                  const MatrixView& unrolled, const MatrixView& image) {
  Append(planner, "Col2im", convolution, unrolled, image, 0, 1);
}

void AppendRecomputeBorders(const Planner& planner,
                            const Convolution& convolution,
                            const MatrixView& images, const MatrixView& filters,
                            const MatrixView& results, Index batch_count) {
  if (!ReachesPadding(convolution.y) && !ReachesPadding(convolution.x)) return;
  const CopyShape& shape = planner.parameters.copy;
  const TileGrid one_filter = {1, 1, shape.group_m * shape.group_n};
  ForEachLaunchBlock(
      1, filters.columns, 1, one_filter, [&](const LaunchBlock& block) {
        const auto part = [&](const MatrixView& matrix) {
          return matrix.Block(0, block.column, matrix.rows, block.columns)
              .layout();
        };
        planner.plan
            .Add(Program(planner, images.type), "RecomputeBorders", block.grid)
            .Arguments(convolution, images.buffer, images.layout(),
                       filters.buffer, part(filters), Written{results.buffer},
                       part(results), batch_count);
      });
}

}  // namespace clblast::internal
