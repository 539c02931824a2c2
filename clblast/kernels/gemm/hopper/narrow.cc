// Types of one and two bytes on Hopper's wgmma: straight from the caller's
// buffers where TMA can read them, and from a copy where it cannot.

#include <algorithm>
#include <vector>

#include "clblast/kernels/gemm/define_variant.h"
#include "clblast/kernels/gemm/hopper/narrow.cl.h"
#include "clblast/kernels/gemm/in_place.h"
#include "clblast/kernels/gemm/launch.h"

namespace clblast::internal {
namespace {

constexpr auto kNarrow =
    Source(kNarrowCl, "TILE_M", "TILE_N", "A_ALONG_K", "B_ALONG_K")
        .NeedingProof();

constexpr TileCost kCost = {&Figures::async_matrix_mflops, /*load=*/0,
                            /*extra_steps=*/350, /*start_stalls=*/4,
                            /*stalls=*/0};

// A tile that does fewer multiply-adds than this for each element that it loads
// waits for the second-level cache. Half draws more power, and so runs slower.
constexpr double kLoad = 103, kLoadOfHalf = 90;
// Nothing overlaps the storing of the last tile.
constexpr double kResultsPerStall = 8192;

// The largest tile leaves few registers for its epilogue.
constexpr double kCrowdedSteps = 120, kCrowdedFusedSteps = 900;

constexpr Index kTensorMapBytes = 4 * 128;

}  // namespace

struct HopperNarrowGemm {
  static constexpr GemmVariant::Traits kTraits = {
      GemmVariant::Role::kIndirect, kCost.rate, /*number=*/2, /*decodes=*/false,
      /*sums_integers=*/true};

  static std::vector<HopperNarrowGemm> Defaults(const GemmTarget& target) {
    const auto& [device, type, level] = target;
    if (!device.Has("wgmma", type->name)) return {};
    const Index depth = 128 / type.bytes();
    std::vector<HopperNarrowGemm> all = {
        {256, 128, depth}, {128, 128, depth}, {128, 64, depth}};
    // FP8 takes a tile 128 rows at a time.
    if (type.bytes() == 2 || type == kInt8) {
      all.insert(all.end(), {{192, 128, depth}, {176, 256, depth}});
    }
    return all;
  }

  static std::vector<Space<HopperNarrowGemm>> Spaces(const GemmTarget&) {
    return {{{}, [](const auto&) { return HopperNarrowGemm(); }}};
  }

  std::vector<Field> Fields() {
    return {{"tile_m", &tile_m}, {"tile_n", &tile_n}, {"tile_k", &tile_k}};
  }

  void Check(ParameterRules& rules) const {
    rules.Require(!Defaults({rules.device, rules.type}).empty(),
                  "in half, this variant is for Hopper GPUs with NVIDIA's "
                  "driver 555 or later");
    rules.Require(tile_m == 256 && tile_n == 128 && tile_k == 64,
                  "in half, this variant's tile must be 256 x 128 x 64");
  }

  double Seconds(const Planner& planner, const GemmProblem& problem) const {
    return TilingOf(planner, problem).seconds;
  }

  void Append(const Planner& planner, const GemmProblem& problem) const {
    const Tiling tiling = TilingOf(planner, problem).tiling;
    ForEachChunk(planner, problem, tiling, [&](GemmProblem chunk) {
      chunk = WithReadableOperands(planner, chunk);
      GemmLauncher launcher(planner, chunk, tiling);
      const Grid grid = launcher.PersistentGroups();
      launcher.AllocateWorkspace(grid.groups * kTensorMapBytes);
      launcher.Launch(
          kNarrow.Key(chunk.types(), tile_m, tile_n, IsAlongK(chunk.a),
                      IsAlongK(chunk.b.Transposed())),
          "GemmNarrow", grid);
    });
  }

  void AppendEvery(const Planner& planner, const GemmProblem& square) const {
    ForEachLayout(square, [&](const GemmProblem& p) { Append(planner, p); });
  }

  TimedTiling TilingOf(const Planner& planner,
                       const GemmProblem& problem) const {
    TileCost cost = kCost;
    const double reuse = 1.0 * tile_m * tile_n / (tile_m + tile_n);
    cost.load =
        std::max(0.0, (problem.b.type == kHalf ? kLoadOfHalf : kLoad) - reuse);
    cost.start_stalls += tile_m * tile_n / kResultsPerStall;
    if (tile_n > 128) {
      const bool is_long = problem.fusion && problem.c.type != kInt32;
      cost.extra_steps += is_long ? kCrowdedFusedSteps : kCrowdedSteps;
    }
    // One or two warpgroups that multiply, and one that copies.
    const Index group_size = tile_n == 64 ? 256 : 384;
    return PlanInPlace(
        planner, problem,
        {tile_m, tile_n, tile_k, group_size, planner.device.compute_units,
         /*min_split_k=*/256, 0, kTensorMapBytes},
        cost);
  }

  Index tile_m = 256, tile_n = 128, tile_k = 64;
};

template const GemmVariant& VariantOf<HopperNarrowGemm>();

}  // namespace clblast::internal
