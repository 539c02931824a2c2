// The mma.sync variant: half on NVIDIA's GPUs from Ampere on, and doubles on
// Hopper.

#include <algorithm>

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

// With too few tiles to go round, half of the warps take half of the columns.
GemmParameters ChooseTile(const Planner& planner, const GemmProblem& problem) {
  const GemmParameters& p = planner.parameters.gemm;
  const double tiles = 1.0 * CeilDiv(problem.m(), p.mwg) *
                       CeilDiv(problem.n(), p.nwg) * problem.items;
  const bool can_halve = IsDouble(planner.precision) &&
                         p.mdimc * p.ndimc == 256 && p.ndimc >= 8 &&
                         p.mwg <= 128 && p.nwg >= 128;
  if (!can_halve || tiles >= 2 * planner.device.compute_units) return p;
  // With a stage less, two such groups share a multiprocessor.
  return GemmParameters::Mma(p.mwg, p.nwg / 2, p.kwg, p.mdimc / 8, p.ndimc / 8,
                             std::max<Index>(2, p.kreg - 1));
}

Tiling TilingOf(const Planner& planner, const GemmProblem& problem) {
  const GemmParameters p = ChooseTile(planner, problem);
  const Index group_size = p.mdimc * p.ndimc;
  return {
      p.mwg,
      p.nwg,
      p.kwg,
      group_size,
      planner.device.compute_units * CeilDiv(256, group_size),
      /*min_slice_depth=*/planner.precision == Precision::kHalf ? 1024 : 128,
      BytesToCopy(planner, problem)};
}

bool Supports(const Planner& planner, const GemmProblem& problem) {
  return planner.parameters.gemm.variant == GemmParameters::kMma &&
         problem.k() <= kGiB && !problem.alpha.Is(0) &&
         FitsInChunks(planner, problem, TilingOf(planner, problem));
}

void Append(const Planner& planner, const GemmProblem& problem) {
  const GemmParameters p = ChooseTile(planner, problem);
  const Tiling tiling = TilingOf(planner, problem);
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
