// The mma.sync variant: half on NVIDIA's GPUs from Ampere on, and doubles on
// Hopper.

#include <algorithm>
#include <cmath>
#include <limits>

#include "clblast/kernels/gemm/chunks.h"
#include "clblast/kernels/gemm/in_place.h"
#include "clblast/kernels/gemm/variants.h"

namespace clblast::internal {
namespace {

constexpr std::array<const char*, kMaxMacros> kMacros = {
    "MWG",          "NWG",    "DEPTH",     "ROW_WARPS",
    "COLUMN_WARPS", "STAGES", "A_ALONG_K", "B_ALONG_K"};

constexpr ProgramSource kHalf = {"gemm/mma_half",
#include "clblast/kernels/gemm/mma_half.cl.inc"
                                 , kMacros};

constexpr ProgramSource kDouble = {"gemm/mma_double",
#include "clblast/kernels/gemm/mma_double.cl.inc"
                                   , kMacros, /*needs_hopper_target=*/true};

// A tile, and how many tasks k may be cut into slices for.
struct Choice {
  GemmParameters tile;
  Index tasks_to_fill;
};

// For real doubles. The cost is an element's time, as a multiple of that in a
// tile of 128 x 128.
struct SmallerTile {
  Index rows, columns, row_warps, column_warps;
  double cost;
};
constexpr SmallerTile kSmallerTiles[] = {
    {128, 64, 4, 2, 1.08}, {64, 64, 2, 2, 1.2}, {64, 32, 2, 2, 1.5}};

constexpr Index kMinSliceDepth = 128;
// Starting and storing a tile take as long as this many steps of k.
constexpr double kTileOverhead = 128;
// Adding up slices takes as long as this many multiply-adds of a compute unit.
constexpr double kSliceOverhead = 2e6;

// The device takes a tile for each compute unit at a time, so a large tile may
// leave the last round nearly empty.
Choice ChooseForDoubles(const Planner& planner, const GemmProblem& problem) {
  const Index units = planner.device.compute_units;
  const double k = problem.k();
  Choice best;
  double least = std::numeric_limits<double>::infinity();
  const auto consider = [&](const GemmParameters& p, double cost) {
    const double tiles = 1.0 * CeilDiv(problem.m(), p.mwg) *
                         CeilDiv(problem.n(), p.nwg) * problem.items;
    const double step = cost * std::ceil(tiles / units) * p.mwg * p.nwg;
    const double slices =
        std::max(1.0, std::floor(std::min(units / tiles, k / kMinSliceDepth)));
    const double whole = step * (k + kTileOverhead);
    const double sliced = step * (k / slices + kTileOverhead) + kSliceOverhead;
    if (std::min(whole, sliced) >= least) return;
    least = std::min(whole, sliced);
    best = {p, sliced < whole ? units : 1};
  };
  consider(planner.parameters.gemm, 1);
  for (const SmallerTile& tile : kSmallerTiles) {
    consider(GemmParameters::Mma(tile.rows, tile.columns, /*depth=*/16,
                                 tile.row_warps, tile.column_warps,
                                 /*stages=*/4),
             tile.cost);
  }
  return best;
}

Choice Choose(const Planner& planner, const GemmProblem& problem) {
  const GemmParameters& p = planner.parameters.gemm;
  if (planner.precision == Precision::kDouble && p.mwg >= 128 && p.nwg >= 128) {
    return ChooseForDoubles(planner, problem);
  }
  return {p, planner.device.compute_units * CeilDiv(256, p.mdimc * p.ndimc)};
}

Tiling TilingOf(const Planner& planner, const GemmProblem& problem,
                const Choice& choice) {
  const GemmParameters& p = choice.tile;
  return {p.mwg,
          p.nwg,
          p.kwg,
          p.mdimc * p.ndimc,
          choice.tasks_to_fill,
          planner.precision == Precision::kHalf ? 1024 : kMinSliceDepth,
          BytesToCopy(planner, problem)};
}

bool Supports(const Planner& planner, const GemmProblem& problem) {
  return planner.parameters.gemm.variant == GemmParameters::kMma &&
         problem.k() <= kGiB && !problem.alpha.Is(0) &&
         FitsInChunks(planner, problem,
                      TilingOf(planner, problem, Choose(planner, problem)));
}

void Append(const Planner& planner, const GemmProblem& problem) {
  const Choice choice = Choose(planner, problem);
  const GemmParameters& p = choice.tile;
  const Tiling tiling = TilingOf(planner, problem, choice);
  ForEachChunk(planner, problem, tiling, [&](const GemmProblem& chunk) {
    const GemmProblem readable = WithReadableOperands(planner, chunk);
    const ProgramKey program(
        planner.precision == Precision::kHalf ? kHalf : kDouble,
        planner.precision,
        {p.mwg, p.nwg, p.kwg, p.mdimc / 8, p.ndimc / 4, p.kreg,
         IsAlongK(readable.a), IsAlongK(readable.b.Transposed())});
    GemmLauncher launcher(planner, readable, tiling);
    launcher.Launch(program, "GemmMma", launcher.GroupPerTask());
    launcher.Finish();
  });
}

}  // namespace

const GemmVariant kMmaGemm = {Supports, Append};

}  // namespace clblast::internal
