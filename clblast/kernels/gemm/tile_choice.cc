#include "clblast/kernels/gemm/tile_choice.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "absl/types/span.h"

namespace clblast::internal {
namespace {

// Times are fitted to an H100. Their unit is one multiply-add of a compute unit
// in Xgemm's own tile.
struct TileCost {
  double multiply_add;
  double extra_steps;  // Starting and storing a tile, as steps of k.
  double start = 0;    // Once for the launch.
};

struct SmallerTile {
  Index rows, columns, depth, row_warps, column_warps;
  TileCost cost;
};

struct CostModel {
  TileCost own_tile;
  absl::Span<const SmallerTile> smaller_tiles;
  // Adding up slices: for the launch, and for each partial sum.
  double slices_start;
  double partial_sum;
};

constexpr SmallerTile kDoubleTiles[] = {{128, 64, 16, 4, 2, {1.08, 128}},
                                        {64, 64, 16, 2, 2, {1.2, 128}},
                                        {64, 32, 16, 2, 2, {1.5, 128}}};
constexpr CostModel kDoubleModel = {{1, 128}, kDoubleTiles, 2e6, 0};

constexpr SmallerTile kHalfTiles[] = {{128, 64, 32, 2, 2, {2.55, 205}},
                                      {64, 32, 64, 2, 2, {3.95, 250}}};
constexpr CostModel kHalfModel = {{1, 400, 1e7}, kHalfTiles, 2.2e7, 20};

// Null if Xgemm's own tile takes every product.
const CostModel* ModelOf(const Planner& planner) {
  const GemmParameters& p = planner.parameters.gemm;
  if (planner.parameters.gemm_routine.min_indirect_size == 0) return nullptr;
  if (planner.precision == Precision::kHalf) {
    return p.variant == GemmParameters::kHopper ? &kHalfModel : nullptr;
  }
  const bool is_large =
      p.variant == GemmParameters::kMma && p.mwg >= 128 && p.nwg >= 128;
  return planner.precision == Precision::kDouble && is_large ? &kDoubleModel
                                                             : nullptr;
}

}  // namespace

TileChoice ChooseTile(const Planner& planner, const GemmProblem& problem) {
  const GemmParameters& own = planner.parameters.gemm;
  const Index units = planner.device.compute_units;
  TileChoice best = {own, units * CeilDiv(256, own.mdimc * own.ndimc),
                     planner.precision == Precision::kHalf ? 1024 : 128};
  const CostModel* model = ModelOf(planner);
  if (model == nullptr) return best;

  // The device takes a tile for each compute unit at a time, so a large tile
  // may leave the last round nearly empty.
  const double k = problem.k();
  const double elements = 1.0 * problem.m() * problem.n() * problem.items;
  double least = std::numeric_limits<double>::infinity();
  const auto consider = [&](const GemmParameters& p, const TileCost& cost) {
    const double tiles = 1.0 * CeilDiv(problem.m(), p.mwg) *
                         CeilDiv(problem.n(), p.nwg) * problem.items;
    const double step =
        cost.multiply_add * std::ceil(tiles / units) * p.mwg * p.nwg;
    const double slices = std::max(
        1.0, std::floor(std::min(units / tiles, k / best.min_slice_depth)));
    const double whole = cost.start + step * (k + cost.extra_steps);
    const double sliced = cost.start + step * (k / slices + cost.extra_steps) +
                          model->slices_start +
                          model->partial_sum * elements * slices;
    if (std::min(whole, sliced) >= least) return;
    least = std::min(whole, sliced);
    best.tile = p;
    best.tasks_to_fill = sliced < whole ? units : 1;
  };
  consider(own, model->own_tile);
  for (const SmallerTile& tile : model->smaller_tiles) {
    consider(GemmParameters::Mma(tile.rows, tile.columns, tile.depth,
                                 tile.row_warps, tile.column_warps,
                                 /*stages=*/4),
             tile.cost);
  }
  return best;
}

}  // namespace clblast::internal
