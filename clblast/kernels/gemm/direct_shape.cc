#include "clblast/kernels/gemm/direct_shape.h"

#include <algorithm>

namespace clblast::internal {
namespace {

// An item's loads are unrolled, and with many of them compilers take minutes.
constexpr Index kMaxRunsPerItem = 4;
constexpr Index kMaxDepth = 64;

Index RunOf(Precision precision) { return 16 / ValueBytes(precision); }

Index BytesPerStep(const DirectShape& shape, Precision precision) {
  const Index bytes = ValueBytes(precision);
  return RoundUp(shape.rows * bytes, 16) + RoundUp(shape.columns * bytes, 16) +
         2 * 16;
}

// Of the sums in one column of each item.
Index BytesPerColumn(const DirectShape& shape, Precision precision) {
  return shape.ways * shape.rows * shape.team_columns * ValueBytes(precision);
}

}  // namespace

DirectShape DirectShape::WithTeams(Index max_items) const {
  DirectShape shape = *this;
  shape.ways = FloorPowerOfTwo(std::min<Index>(4, max_items / group_size()));
  return shape;
}

Index DirectShape::Depth(Precision precision, Index room) const {
  const Index most_to_load = kMaxRunsPerItem * 16 * group_size() /
                             (std::max(rows, columns) * ValueBytes(precision));
  return std::max(
      RunOf(precision),
      FloorPowerOfTwo(std::min(
          {kMaxDepth, room / BytesPerStep(*this, precision), most_to_load})));
}

Index DirectShape::Rounds(Precision precision, Index room) const {
  const Index item_columns = columns / team_columns;
  Index rounds = 1;
  while (rounds < item_columns &&
         (item_columns % rounds != 0 ||
          item_columns / rounds * BytesPerColumn(*this, precision) > room)) {
    ++rounds;
  }
  return rounds;
}

Index DirectShape::MinRoom(Precision precision) const {
  return std::max(RunOf(precision) * BytesPerStep(*this, precision),
                  BytesPerColumn(*this, precision));
}

ProgramKey DirectShape::Program(const ProgramSource& source,
                                const Planner& planner, Index room) const {
  return {source,
          planner.precision,
          {rows, columns, team_rows, team_columns, row_run, column_run, ways,
           Depth(planner.precision, room), Rounds(planner.precision, room),
           takes_structure, planner.device.is_cpu}};
}

Index LocalRoom(const DeviceInfo& device) {
  // Drivers keep a few bytes for themselves.
  return std::min(device.local_memory_bytes - 64, 36 * kKiB);
}

}  // namespace clblast::internal
