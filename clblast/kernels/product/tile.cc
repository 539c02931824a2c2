#include "clblast/kernels/product/tile.h"

#include <algorithm>

namespace clblast::internal {
namespace {

// A work-item's loads are unrolled, and with many compilers take minutes.
constexpr Index kMaxRunsPerItem = 4;
constexpr Index kMaxTileK = 64;
constexpr Index kRunBytes = 16;

// Of both operands, each with a run of padding.
Index BytesPerStep(const TileShape& shape, Index bytes) {
  return RoundUp(shape.tile_m * bytes, kRunBytes) +
         RoundUp(shape.tile_n * bytes, kRunBytes) + 2 * kRunBytes;
}

// Of the accumulators in one column of each work-item.
Index BytesPerColumn(const TileShape& shape, Index bytes) {
  return shape.k_slices * shape.tile_m * shape.group_n * bytes;
}

// The parts in which the accumulators fit `room`.
Index Rounds(const TileShape& shape, Index bytes, Index room) {
  const Index columns = shape.tile_n / shape.group_n;
  Index rounds = 1;
  while (rounds < columns &&
         (columns % rounds != 0 ||
          columns / rounds * BytesPerColumn(shape, bytes) > room)) {
    ++rounds;
  }
  return rounds;
}

}  // namespace

TileShape TileShape::Sliced(Index max_group_size) const {
  TileShape shape = *this;
  shape.k_slices =
      FloorPowerOfTwo(std::min<Index>(4, max_group_size / group_size()));
  return shape;
}

Index TileShape::TileK(DataType type, Index room) const {
  const Index bytes = type.value_bytes();
  const Index most_to_load = kMaxRunsPerItem * kRunBytes * group_size() /
                             (std::max(tile_m, tile_n) * bytes);
  return std::max(
      kRunBytes / bytes,
      FloorPowerOfTwo(std::min(
          {kMaxTileK, room / BytesPerStep(*this, bytes), most_to_load})));
}

Index TileShape::MinRoom(DataType type) const {
  const Index bytes = type.value_bytes();
  return std::max(kRunBytes / bytes * BytesPerStep(*this, bytes),
                  BytesPerColumn(*this, bytes));
}

ProgramKey TileShape::Program(const decltype(TileSource({}))& source,
                              const Planner& planner, ProgramTypes types,
                              Index room) const {
  return source.Key(types, tile_m, tile_n, group_m, group_n, vector_m, vector_n,
                    k_slices, TileK(types.input, room),
                    Rounds(*this, types.input.value_bytes(), room),
                    takes_structure, planner.device.is_cpu);
}

Index LocalRoom(const DeviceInfo& device) {
  // Drivers keep a few bytes for themselves.
  return std::min(device.local_memory_bytes - 64, 36 * kKiB);
}

}  // namespace clblast::internal
