// The variant for general matrices, where work-groups have several work-items.

#include <algorithm>

#include "clblast/kernels/matvec/general.cl.h"
#include "clblast/kernels/matvec/launch.h"

namespace clblast::internal {
namespace {

constexpr Source kGeneral(kGeneralCl, "WORK_ITEMS", "LANES", "DOWN");

// Summing more vectors in one work-item takes longer than a second launch.
constexpr Index kMaxSerialVectors = 64;
// The loads that a work-item has in flight.
constexpr Index kBurst = 8;
// The kernel counts a tile's rows and columns in 32 bits.
constexpr Index kMaxSplitLength = kGiB;

// The work-items that keep a compute unit's share of the memory busy. Across
// the columns, each has half as much of the matrix in flight.
Index ItemsPerUnit(bool down) { return down ? 512 : 1024; }

Index CeilPowerOfTwo(Index value) { return FloorPowerOfTwo(2 * value - 1); }

// The work-group's side along the stored columns.
Index ChooseGroupM(const DeviceInfo& device, bool down, Index group_size,
                   Index runs, Index columns) {
  const Index wanted_items = device.compute_units * ItemsPerUnit(down);
  const Index most = std::min(group_size, CeilPowerOfTwo(runs));
  if (!down) {
    return std::min(most,
                    std::max(device.sub_group_size,
                             CeilPowerOfTwo(CeilDiv(wanted_items, columns))));
  }
  const Index lines = std::min(CeilPowerOfTwo(CeilDiv(wanted_items, runs)),
                               CeilPowerOfTwo(columns));
  // Eight runs are a cache line. Fewer are better only than idle units.
  const Index least =
      std::clamp<Index>(FloorPowerOfTwo(2 * runs / device.compute_units), 2, 8);
  return std::min(most, std::max(least, group_size / lines));
}

std::optional<MatvecLaunch> PlanLaunch(const Planner& planner,
                                       const MatvecProblem& problem) {
  const MatrixView& a = problem.a;
  const Parameters& p = planner.parameters;
  const bool down = a.IsColumnMajor();
  const Index group_size = FloorPowerOfTwo(down ? p.matvec_down.group_size
                                                : p.matvec_across.group_size);
  if (group_size == 1 || !a.structure.IsGeneral() || a.row_growth != 0 ||
      a.column_growth != 0) {
    return std::nullopt;
  }
  // Each work-item has its lanes in local memory.
  const Index item_bytes =
      std::min<Index>(16, planner.device.local_memory_bytes / 2 / group_size);
  const Index lanes = FloorPowerOfTwo(
      std::min(down ? p.matvec_down.lanes : p.matvec_across.lanes,
               item_bytes / a.type.value_bytes()));
  const MatrixView stored = AsStored(a);
  const Index group_m =
      ChooseGroupM(planner.device, down, group_size,
                   CeilDiv(stored.rows, lanes), stored.columns);

  // What a work-group takes at a time: of the results, and of each one's terms.
  const Index results = down ? group_m * lanes : group_size / group_m;
  const Index terms = down ? group_size / group_m : group_m * lanes;
  const Index tiles = CeilDiv(a.rows, results);
  const Index steps = CeilDiv(a.columns, terms);
  const Index to_fill = planner.device.compute_units *
                        CeilDiv(ItemsPerUnit(down), group_size) / tiles;
  const Index wanted_splits =
      to_fill > 2 && steps - steps / to_fill > kMaxSerialVectors
          ? std::min(to_fill, steps / kBurst)
          : 1;
  const Index length =
      std::min(kMaxSplitLength, CeilDiv(steps, wanted_splits) * terms);
  const Index splits = CeilDiv(a.columns, length);
  return MatvecLaunch{
      kGeneral.Key(a.type, group_size, lanes, down),
      "MatvecGeneral",
      {tiles * splits, group_size},
      {stored.layout(), problem.x.layout(), problem.y.layout(),
       down ? results : length, down ? length : results, down ? tiles : splits,
       0, absl::countr_zero(static_cast<std::uint64_t>(group_m))},
      splits,
      ReadSeconds(planner, a) + std::min(length / terms, kMaxSerialVectors) *
                                    planner.figures().LatencySeconds() /
                                    kBurst};
}

}  // namespace

const MatvecVariant kGeneralMatvec = kVariantOf<PlanLaunch>;

}  // namespace clblast::internal
