// The variant for general matrices, where groups have more than one item.

#include <algorithm>

#include "clblast/kernels/matvec/launch.h"

namespace clblast::internal {
namespace {

constexpr ProgramSource kGeneral = {"matvec/general",
#include "clblast/kernels/matvec/general.cl.inc"
                                    ,
                                    {"WGS", "LANES", "DOWN"}};

// The items that keep a compute unit's share of the memory busy.
constexpr Index kItemsPerUnit = 512;
// An item with more vectors than this takes longer than a second launch.
constexpr Index kMaxSerialVectors = 64;
// The kernel counts a tile's rows and columns in 32 bits.
constexpr Index kMaxSliceLength = kGiB;

Index CeilPowerOfTwo(Index value) { return FloorPowerOfTwo(2 * value - 1); }

// How many of a group's items stand down the columns.
Index ChooseAbreast(const DeviceInfo& device, bool down, Index group_size,
                    Index runs, Index columns) {
  const Index wanted_items = device.compute_units * kItemsPerUnit;
  const Index most = std::min(group_size, CeilPowerOfTwo(runs));
  if (!down) {
    return std::min(
        most,
        std::max<Index>(32, CeilPowerOfTwo(CeilDiv(wanted_items, columns))));
  }
  const Index lines = std::min(CeilPowerOfTwo(CeilDiv(wanted_items, runs)),
                               CeilPowerOfTwo(columns));
  // Eight runs are a cache line. Fewer are better only than idle units.
  const Index least =
      std::clamp<Index>(FloorPowerOfTwo(2 * runs / device.compute_units), 2, 8);
  return std::min(most, std::max(least, group_size / lines));
}

}  // namespace

bool TryGeneralMatvec(const Planner& planner, const MatvecProblem& problem,
                      bool in_place) {
  const MatrixView& a = problem.a;
  const Parameters& p = planner.parameters;
  const bool down = a.IsColumnMajor();
  const Index group_size =
      FloorPowerOfTwo(down ? p.matvec_down.wgs : p.matvec_across.wgs);
  if (group_size == 1 || !a.structure.IsGeneral() || a.row_growth != 0 ||
      a.column_growth != 0) {
    return false;
  }
  // Each item has its lanes in local memory.
  const Index item_bytes =
      std::min<Index>(16, planner.device.local_memory_bytes / 2 / group_size);
  const Index lanes =
      FloorPowerOfTwo(std::min(down ? p.matvec_down.vw : p.matvec_across.vw,
                               item_bytes / ValueBytes(planner.precision)));
  const MatrixView stored = AsStored(a);
  const Index abreast =
      ChooseAbreast(planner.device, down, group_size,
                    CeilDiv(stored.rows, lanes), stored.columns);

  // What a group takes at a time: of the results, and of the terms of each.
  const Index results = down ? abreast * lanes : group_size / abreast;
  const Index terms = down ? group_size / abreast : abreast * lanes;
  const Index tiles = CeilDiv(a.rows, results);
  const Index steps = CeilDiv(a.columns, terms);
  const Index to_fill =
      planner.device.compute_units * CeilDiv(kItemsPerUnit, group_size) / tiles;
  const Index wanted_slices = steps > kMaxSerialVectors && to_fill > 2
                                  ? std::min(to_fill, steps / 8)
                                  : 1;
  const Index length =
      std::min(kMaxSliceLength, CeilDiv(steps, wanted_slices) * terms);
  const Index slices = CeilDiv(a.columns, length);
  const Grid grid = {tiles * slices, group_size};
  if (!MatvecLauncher::Fits(planner, problem, slices, in_place, grid)) {
    return false;
  }

  MatvecLayout layout = {stored.layout(), problem.x.layout(),
                         problem.y.layout()};
  layout.tile_rows = down ? results : length;
  layout.tile_columns = down ? length : results;
  layout.row_tiles = down ? tiles : slices;
  layout.log_abreast = __builtin_ctzll(abreast);
  MatvecLauncher launcher(planner, problem, slices, in_place);
  launcher.Launch(
      ProgramKey(kGeneral, planner.precision, {group_size, lanes, down}),
      "MatvecGeneral", grid, layout);
  launcher.Finish();
  return true;
}

}  // namespace clblast::internal
