// The mma.sync variant: half on NVIDIA's GPUs from Ampere on, and doubles on
// Hopper.

#include "clblast/kernels/gemm/chunks.h"
#include "clblast/kernels/gemm/in_place.h"
#include "clblast/kernels/gemm/tile_choice.h"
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

Tiling TilingOf(const Planner& planner, const GemmProblem& problem,
                const TileChoice& choice) {
  const GemmParameters& p = choice.tile;
  return {p.mwg,
          p.nwg,
          p.kwg,
          p.mdimc * p.ndimc,
          choice.tasks_to_fill,
          choice.min_slice_depth,
          BytesToCopy(planner, problem)};
}

bool Supports(const Planner& planner, const GemmProblem& problem) {
  const TileChoice choice = ChooseTile(planner, problem);
  return choice.tile.variant == GemmParameters::kMma && problem.k() <= kGiB &&
         !problem.alpha.Is(0) &&
         FitsInChunks(planner, problem, TilingOf(planner, problem, choice));
}

void Append(const Planner& planner, const GemmProblem& problem) {
  const TileChoice choice = ChooseTile(planner, problem);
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
