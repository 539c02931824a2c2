#include "clblast/kernels/pack/convert.h"

#include <algorithm>
#include <cmath>

#include "clblast/kernels/launch_blocks.h"
#include "clblast/kernels/pack/convert.cl.h"
#include "clblast/kernels/pack/copy.h"

namespace clblast::internal {
namespace {

constexpr Source kConvert(kConvertCl, "WORK_ITEMS", "CPU", "OUTPUT_BYTES",
                          "OUTPUT_PARTS", "ENCODED_BITS");

Index EncodedBits(DataType type) {
  return type == DataType::Named("Q8_0")   ? 8
         : type == DataType::Named("Q4_0") ? 4
                                           : 0;
}

// Whether the types are among those that every kernel loads and stores.
bool HaveSameValues(DataType a, DataType b) {
  return a.accumulator() == b.accumulator() && a.row() < kInt32.row() &&
         b.row() < kInt32.row();
}

void AppendByRuns(const Planner& planner, const MatrixView& source,
                  const MatrixView& destination, Index batch_count) {
  const DataType from = source.type, to = destination.type;
  ProgramTypes types = {from.has_blocks() ? kSingle : from,
                        to.has_blocks() ? kSingle : to};
  if (from.has_blocks()) types.decoded = from;
  const Index group_size = planner.device.UsualGroupSize();
  const ProgramKey program =
      kConvert.Key(types, group_size, planner.device.is_cpu, to.bytes(),
                   to.parts(), EncodedBits(to));
  const TileGrid runs = {1, std::max<Index>(16, to->block_length), 1};
  ForEachLaunchBlock(source.rows, source.columns, batch_count, runs,
                     [&](const LaunchBlock& block) {
                       const Index items = block.grid.groups;
                       planner.plan
                           .Add(program, "ConvertMatrix",
                                {CeilDiv(items, group_size), group_size})
                           .Arguments(source.buffer, block.Of(source).layout(),
                                      Written{destination.buffer},
                                      block.Of(destination).layout(),
                                      planner.plan.TableBuffer(), items);
                     });
}

// From blocks to blocks, which may lie across each other.
void AppendThroughFloats(const Planner& planner, const MatrixView& source,
                         const MatrixView& destination, Index batch_count) {
  const Index room = planner.plan.ScratchAvailable() / kSingle.bytes();
  const Index side = std::max(kLongestBlock, FloorPowerOfTwo(std::sqrt(room)));
  const Index rows = std::min(side, source.rows),
              columns = std::min(side, source.columns);
  const Index entries =
      std::clamp<Index>(room / (rows * columns), 1, batch_count);
  const Plan::ScratchScope scope(planner.plan);
  const MatrixView floats =
      planner.ScratchMatrix(kSingle, columns, rows, entries).Transposed();
  for (Index entry = 0; entry < batch_count; entry += entries) {
    for (Index j = 0; j < source.columns; j += side) {
      for (Index i = 0; i < source.rows; i += side) {
        const LaunchBlock block = {entry, i, j, side, side, {}};
        const MatrixView from = block.Of(source);
        const MatrixView between = floats.Block(0, 0, from.rows, from.columns);
        const Index count = std::min(entries, batch_count - entry);
        AppendConvert(planner, from, between, count);
        AppendConvert(planner, between, block.Of(destination), count);
      }
    }
  }
}

}  // namespace

bool CanEncode(DataType type) {
  return !type.has_blocks() || EncodedBits(type) > 0;
}

void AppendConvert(const Planner& planner, const MatrixView& source,
                   const MatrixView& destination, Index batch_count) {
  if (source.type.has_blocks() && destination.type.has_blocks()) {
    return AppendThroughFloats(planner, source, destination, batch_count);
  }
  if (HaveSameValues(source.type, destination.type) &&
      destination.HasLeadingDimension()) {
    return AppendCopy(planner, source, destination, 1.0, batch_count);
  }
  const MatrixView& leader = source.type.has_blocks() ? source : destination;
  if (leader.row_stride == 1) {
    AppendByRuns(planner, source.Transposed(), destination.Transposed(),
                 batch_count);
  } else {
    AppendByRuns(planner, source, destination, batch_count);
  }
}

}  // namespace clblast::internal
