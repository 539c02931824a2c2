// Single precision, real and complex, on Hopper's wgmma: one launch splits the
// operands into bfloat16 pieces, and one multiplies those.

#include <cstring>

#include "clblast/kernels/gemm/define_variant.h"
#include "clblast/kernels/gemm/hopper/split.cl.h"
#include "clblast/kernels/gemm/launch.h"

namespace clblast::internal {
namespace {

constexpr auto kSplit = Source(kSplitCl, "TILE_M", "TILE_N").NeedingProof();

constexpr TileCost kCost = {&Figures::async_matrix_mflops, /*load=*/9,
                            /*extra_steps=*/200, /*start_stalls=*/1,
                            /*stalls=*/0};

// Two warpgroups that multiply, and a warp that copies.
constexpr Index kGroupSize = 288;
// In real numbers. A block has three pieces of two bytes for each, and then
// their magnitudes.
constexpr Index kBlockRows = 128, kBlockDepth = 32;
constexpr Index kBlockBytes = kBlockRows * kBlockDepth * 6 + 128;
// A tile of half the columns takes this share of a whole one's time.
constexpr double kHalfTileTime = 0.65;
// Splitting reaches this share of the memory's speed.
constexpr double kSplittingSpeed = 0.8;

// An operand's blocks in scratch, as [entry][tile of rows][step along k].
struct PackedLayout {
  Index blocks() const { return entries * tiles * steps; }

  Index first_byte;
  Index tiles;
  Index steps;
  Index entries;
};

// As in Syrk.
bool HasOneOperand(const GemmProblem& problem) {
  const MatrixView &a = problem.a, b = problem.b.Transposed();
  return !a.type.is_complex() && a.buffer.kind == b.buffer.kind &&
         a.buffer.handle == b.buffer.handle &&
         std::memcmp(&a.layout(), &b.layout(), sizeof(MatrixLayout)) == 0;
}

}  // namespace

struct HopperSplitGemm {
  static constexpr GemmVariant::Traits kTraits = {GemmVariant::Role::kIndirect,
                                                  kCost.rate, /*number=*/2};

  static HopperSplitGemm For(DataType type) {
    return {kBlockRows / type.parts(), kBlockRows, kBlockDepth / type.parts()};
  }

  static std::vector<HopperSplitGemm> Defaults(const GemmTarget& target) {
    const auto& [device, type, level] = target;
    if (type.is_double() || type.is_converted() ||
        !device.Has("wgmma", "pieces of floats")) {
      return {};
    }
    return {For(type)};
  }

  static std::vector<Space<HopperSplitGemm>> Spaces(const GemmTarget& target) {
    return {{{}, [type = target.type](const auto&) { return For(type); }}};
  }

  std::vector<Field> Fields() {
    return {{"tile_m", &tile_m}, {"tile_n", &tile_n}, {"tile_k", &tile_k}};
  }

  void Check(ParameterRules& rules) const {
    rules.Require(
        !Defaults({rules.device, rules.type}).empty(),
        "this variant is for NVIDIA's Hopper GPUs, and not for doubles");
    const HopperSplitGemm only = For(rules.type);
    rules.Require(
        tile_m == only.tile_m && tile_n == only.tile_n && tile_k == only.tile_k,
        "this variant's tile must be 128 x 128 x 32 in single precision, and "
        "64 x 128 x 16 in complex");
  }

  double Seconds(const Planner& planner, const GemmProblem& problem) const {
    if (problem.k() < kMinDepthToSplitFloats || problem.alpha.Is(0)) {
      return kNever;
    }
    // Chunks are planned in whole blocks.
    if (TaskSeconds(planner, problem, WholeBlocks(planner), kCost) == kNever) {
      return kNever;
    }
    const Tiling tiling = ChooseTiling(planner, problem);
    // One launch splits both, and writes whole blocks.
    const auto bytes = [&](const MatrixView& operand, Index rows) {
      return problem.DistinctEntries(operand) *
             (1.0 * operand.rows * operand.columns * operand.type.bytes() +
              1.0 * CeilDiv(operand.rows, rows) *
                  CeilDiv(operand.columns, tile_k) * kBlockBytes);
    };
    const double b_bytes =
        HasOneOperand(problem) ? 0 : bytes(problem.b.Transposed(), tile_n);
    return planner.figures().LaunchSeconds() +
           planner.figures().MemorySeconds(bytes(problem.a, tile_m) + b_bytes) /
               kSplittingSpeed +
           TaskSeconds(planner, problem, tiling, kCost);
  }

  void Append(const Planner& planner, const GemmProblem& problem) const {
    ForEachChunk(planner, problem, WholeBlocks(planner),
                 [&](const GemmProblem& chunk) {
                   AppendChunk(planner, chunk, ChooseTiling(planner, chunk));
                 });
  }

  void AppendEvery(const Planner& planner, const GemmProblem& square) const {
    for (Tiling tiling = WholeBlocks(planner); 2 * tiling.tile_n >= tile_n;
         tiling.tile_n /= 2) {
      const Plan::ScratchScope scope(planner.plan);
      AppendChunk(planner, square, tiling);
    }
  }

  Tiling WholeBlocks(const Planner& planner) const {
    return {tile_m,
            tile_n,
            tile_k,
            kGroupSize,
            planner.device.compute_units,
            /*min_split_k=*/16 * tile_k,
            /*packed_bytes=*/CeilDiv(kBlockBytes, tile_m * tile_k)};
  }

  // Tiles of half the columns can keep more of the device busy.
  Tiling ChooseTiling(const Planner& planner,
                      const GemmProblem& problem) const {
    const auto waves = [&](Index columns) {
      return std::ceil(1.0 * CeilDiv(problem.m(), tile_m) *
                       CeilDiv(problem.n(), columns) * problem.batch_count /
                       planner.device.compute_units);
    };
    Tiling tiling = WholeBlocks(planner);
    if (kHalfTileTime * waves(tile_n / 2) < waves(tile_n)) tiling.tile_n /= 2;
    return tiling;
  }

  void AppendChunk(const Planner& planner, const GemmProblem& problem,
                   const Tiling& tiling) const {
    const auto allocate = [&](const MatrixView& operand, Index rows) {
      PackedLayout packed = {0, CeilDiv(operand.rows, rows),
                             CeilDiv(operand.columns, tile_k),
                             problem.DistinctEntries(operand)};
      packed.first_byte =
          planner.plan.AllocateScratch(packed.blocks() * kBlockBytes, 1);
      return packed;
    };
    const bool shares = HasOneOperand(problem);
    const PackedLayout a = allocate(problem.a, tile_m);
    const PackedLayout b =
        shares ? a : allocate(problem.b.Transposed(), tile_n);

    const ProgramKey program =
        kSplit.Key(problem.types(), tile_m, tiling.tile_n);
    GemmLauncher launcher(planner, problem, tiling);
    launcher.AllocateWorkspace(0);
    launcher
        .Add(program, "SplitOperands",
             {a.blocks() + (shares ? 0 : b.blocks()), kBlockRows})
        .Arguments(a, b);
    launcher.Launch(program, "GemmSplit", launcher.PersistentGroups(), a, b);
  }

  Index tile_m, tile_n, tile_k;
};

template const GemmVariant& VariantOf<HopperSplitGemm>();

}  // namespace clblast::internal
