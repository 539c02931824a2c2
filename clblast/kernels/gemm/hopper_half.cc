// HGEMM on Hopper: straight from the caller's buffers where the copy engine can
// read them, and from a copy where it cannot.

#include "clblast/kernels/gemm/chunks.h"
#include "clblast/kernels/gemm/in_place.h"
#include "clblast/kernels/gemm/variants.h"

namespace clblast::internal {
namespace {

constexpr ProgramSource kHalf = {"gemm/hopper_half",
#include "clblast/kernels/gemm/hopper_half.cl.inc"
                                 ,
                                 {"A_ALONG_K", "B_ALONG_K"},
                                 /*needs_hopper_target=*/true};

constexpr Index kMapBytesPerGroup = 2 * 128;

Tiling TilingOf(const Planner& planner, const GemmProblem& problem) {
  const GemmParameters& p = planner.parameters.gemm;
  return {p.mwg,
          p.nwg,
          p.kwg,
          /*group_size=*/288,
          planner.device.compute_units,
          /*min_slice_depth=*/512,
          BytesToCopy(planner, problem),
          /*note_bytes=*/kMapBytesPerGroup};
}

bool Supports(const Planner& planner, const GemmProblem& problem) {
  return planner.parameters.gemm.variant == GemmParameters::kHopper &&
         planner.precision == Precision::kHalf && problem.k() <= kGiB &&
         !problem.alpha.Is(0) &&

         FitsInChunks(planner, problem, TilingOf(planner, problem));
}

void Append(const Planner& planner, const GemmProblem& problem) {
  const Tiling tiling = TilingOf(planner, problem);
  ForEachChunk(planner, problem, tiling, [&](GemmProblem chunk) {
    chunk = WithReadableOperands(planner, chunk);
    const ProgramKey program(
        kHalf, planner.precision,
        {IsAlongK(chunk.a), IsAlongK(chunk.b.Transposed())});
    GemmLauncher launcher(planner, chunk, tiling);
    const Grid grid = launcher.ResidentGroups();
    launcher.AllocateNotes(grid.groups * kMapBytesPerGroup);
    launcher.Launch(program, "GemmHalf", grid);
    launcher.Finish();
  });
}

}  // namespace

const GemmVariant kHopperHalfGemm = {Supports, Append};

}  // namespace clblast::internal
