// HGEMM on Hopper: straight from the caller's buffers where the copy engine can
// read them, and from a copy where it cannot.

#include "clblast/kernels/gemm/chunks.h"
#include "clblast/kernels/gemm/in_place.h"
#include "clblast/kernels/gemm/tile_choice.h"
#include "clblast/kernels/gemm/variants.h"

namespace clblast::internal {
namespace {

constexpr ProgramSource kHalf = {"gemm/hopper_half",
#include "clblast/kernels/gemm/hopper_half.cl.inc"
                                 ,
                                 {"A_ALONG_K", "B_ALONG_K"},
                                 /*needs_hopper_target=*/true};

constexpr Index kMapBytesPerGroup = 2 * 128;

Tiling TilingOf(const Planner& planner, const GemmProblem& problem,
                const TileChoice& choice) {
  const GemmParameters& p = choice.tile;
  return {p.mwg,
          p.nwg,
          p.kwg,
          /*group_size=*/288,
          choice.tasks_to_fill,
          choice.min_slice_depth,
          BytesToCopy(planner, problem),
          /*note_bytes=*/kMapBytesPerGroup};
}

bool Supports(const Planner& planner, const GemmProblem& problem) {
  if (planner.precision != Precision::kHalf) return false;
  const TileChoice choice = ChooseTile(planner, problem);
  return choice.tile.variant == GemmParameters::kHopper &&
         problem.k() <= kGiB && !problem.alpha.Is(0) &&
         FitsInChunks(planner, problem, TilingOf(planner, problem, choice));
}

void Append(const Planner& planner, const GemmProblem& problem) {
  const Tiling tiling =
      TilingOf(planner, problem, ChooseTile(planner, problem));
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
