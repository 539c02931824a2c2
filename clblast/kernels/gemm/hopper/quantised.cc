// Quantised weights by any number of tokens of 16 bits, on Hopper's wgmma: one
// launch permutes the tokens, and one decodes the weights and multiplies.

#include <vector>

#include "clblast/kernels/gemm/decoding.h"
#include "clblast/kernels/gemm/define_variant.h"
#include "clblast/kernels/gemm/hopper/quantised.cl.h"
#include "clblast/kernels/gemm/launch.h"
#include "clblast/kernels/pack/copy.h"

namespace clblast::internal {
namespace {

constexpr auto kQuantised = Source(kQuantisedCl, "TILE_N").NeedingProof();

constexpr TileCost kCost = {&Figures::async_matrix_mflops, /*load=*/0,
                            /*extra_steps=*/350, /*start_stalls=*/8,
                            /*stalls=*/0};

// A weight takes as long to decode as to multiply by so many columns, and the
// two hardly overlap.
constexpr double kDecodingColumns = 110;

// Two warpgroups.
constexpr Index kTileM = 128, kGroupSize = 256;
// PermuteB's work-items take a run each, of eight columns by a block.
constexpr Index kPermutedColumns = 8, kPermuters = 128;

}  // namespace

struct HopperQuantisedGemm : WithoutParameters<HopperQuantisedGemm> {
  static constexpr GemmVariant::Traits kTraits = DecodingTraits(kCost.rate);

  static std::vector<HopperQuantisedGemm> Defaults(const GemmTarget& target) {
    const auto& [device, type, level] = target;
    if (type.bytes() != 2 || !device.Has("wgmma", type->name)) return {};
    return {{{}, type, 32}, {{}, type, 64}, {{}, type, 128}, {{}, type, 256}};
  }

  double Seconds(const Planner& planner, const GemmProblem& problem) const {
    if (!CanDecodeTo(type, problem)) return kNever;
    return CopySeconds(planner, problem.b, problem.DistinctEntries(problem.b),
                       type.bytes()) +
           TilingOf(planner, problem).seconds;
  }

  void Append(const Planner& planner, const GemmProblem& problem) const {
    const Tiling tiling = TilingOf(planner, problem).tiling;
    ForEachChunk(planner, problem, tiling, [&](const GemmProblem& chunk) {
      const Index columns =
          RoundUp(chunk.n(), tile_n) * chunk.DistinctEntries(chunk.b);
      const Index stages = CeilDiv(chunk.k(), kLongestBlock);
      const ProgramKey program = kQuantised.Key(DecodingTypes(chunk), tile_n);
      GemmLauncher launcher(planner, chunk, tiling);
      launcher.AllocateWorkspace(
          type.BytesOf(columns * stages * kLongestBlock));
      launcher.Add(program, "PermuteB",
                   {columns / kPermutedColumns * stages, kPermuters});
      launcher.Launch(program, "GemmQuantised", launcher.GroupPerTask());
    });
  }

  void AppendEvery(const Planner& planner, const GemmProblem& square) const {
    const GemmProblem problem = FewColumnsOf(square, square.n());
    if (Seconds(planner, problem) != kNever) Append(planner, problem);
  }

  TimedTiling TilingOf(const Planner& planner,
                       const GemmProblem& problem) const {
    TileCost cost = kCost;
    cost.load = kDecodingColumns * kTileM / (kTileM + tile_n);
    return SplitIfItPays(planner, problem,
                         {kTileM, tile_n, kLongestBlock, kGroupSize,
                          2 * planner.device.compute_units,
                          /*min_split_k=*/1024, /*packed_bytes=*/type.bytes()},
                         cost);
  }

  DataType type;  // B's.
  Index tile_n;
};

template const GemmVariant& VariantOf<HopperQuantisedGemm>();

}  // namespace clblast::internal
