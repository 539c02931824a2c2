// SGEMM and CGEMM by bfloat16 pieces on Hopper: split, and then multiply.

#include <cstring>

#include "clblast/kernels/gemm/chunks.h"
#include "clblast/kernels/gemm/direct_shape.h"
#include "clblast/kernels/gemm/variants.h"

namespace clblast::internal {
namespace {

constexpr ProgramSource kSplit = {"gemm/hopper_split",
#include "clblast/kernels/gemm/hopper_split.cl.inc"
                                  , DirectShape::kMacros,
                                  /*needs_hopper_target=*/true};

constexpr Index kBlockRows = 128;
// Three pieces of two bytes for each of 32 steps, and then the magnitudes.
constexpr Index kBlockBytes = kBlockRows * 32 * 6 + 128;
// Shallower products spend more on packing than they gain.
constexpr Index kMinDepth = 64;
// What the FMA tile is given: it then takes half a block's steps at a time.
constexpr Index kFmaRoom = 20 * kKiB;

// An operand's blocks in scratch, as [item][tile of rows][step along k].
struct PackedLayout {
  Index blocks() const { return items * tiles * steps; }

  Index first_byte;
  Index tiles;
  Index steps;
  Index items;
};

// A tile of one block by one.
Tiling WholeBlocks(const Planner& planner) {
  const GemmParameters& p = planner.parameters.gemm;
  return {p.mwg,
          p.nwg,
          p.kwg,
          /*group_size=*/288,
          planner.device.compute_units,
          /*min_slice_depth=*/16 * p.kwg,
          /*packed_bytes=*/CeilDiv(kBlockBytes, p.mwg * p.kwg)};
}

// Tiles of half the columns are slower, but can keep more of the device busy.
Tiling ChooseTiling(const Planner& planner, const GemmProblem& problem) {
  Tiling tiling = WholeBlocks(planner);
  const auto rounds = [&](Index columns) {
    return CeilDiv(CeilDiv(problem.m(), tiling.rows) *
                       CeilDiv(problem.n(), columns) * problem.items,
                   planner.device.compute_units);
  };
  if (0.65 * rounds(tiling.columns / 2) < rounds(tiling.columns)) {
    tiling.columns /= 2;
  }
  return tiling;
}

// `operand` is rows by k.
PackedLayout AllocateBlocks(const Planner& planner, const MatrixView& operand,
                            Index tile_rows, Index items) {
  PackedLayout packed = {0, CeilDiv(operand.rows, tile_rows),
                         CeilDiv(operand.columns, planner.parameters.gemm.kwg),
                         items};
  packed.first_byte =
      planner.plan.AllocateScratch(packed.blocks() * kBlockBytes, 1);
  return packed;
}

bool IsSame(const MatrixView& a, const MatrixView& b) {
  return a.buffer.kind == b.buffer.kind && a.buffer.handle == b.buffer.handle &&
         std::memcmp(&a.layout(), &b.layout(), sizeof(MatrixLayout)) == 0;
}

void AppendChunk(const Planner& planner, const GemmProblem& problem) {
  const Tiling tiling = ChooseTiling(planner, problem);
  const MatrixView b = problem.b.Transposed();
  const PackedLayout a_packed = AllocateBlocks(
      planner, problem.a, tiling.rows, problem.DistinctItems(problem.a));
  // Syrk's two operands are one.
  const bool shares = !IsComplex(planner.precision) && IsSame(problem.a, b);
  const PackedLayout b_packed =
      shares ? a_packed
             : AllocateBlocks(planner, b, kBlockRows, problem.DistinctItems(b));

  const Index run = 16 / ValueBytes(planner.precision);
  const ProgramKey program =
      DirectShape{tiling.rows, tiling.columns,          16, 16, run, run,
                  /*ways=*/1,  /*takes_structure=*/true}
          .Program(kSplit, planner, kFmaRoom);
  GemmLauncher launcher(planner, problem, tiling);
  launcher.UseScratch();
  const Index blocks = a_packed.blocks() + (shares ? 0 : b_packed.blocks());
  launcher.Prepare(program, "SplitOperands", {blocks, kBlockRows})
      .Arguments(a_packed, b_packed);
  launcher.Launch(program, "GemmSplit", launcher.ResidentGroups())
      .Arguments(a_packed, b_packed);
  launcher.Finish();
}

bool Supports(const Planner& planner, const GemmProblem& problem) {
  return planner.parameters.gemm.variant == GemmParameters::kHopper &&
         planner.precision != Precision::kHalf &&
         planner.parameters.allows_split && problem.k() >= kMinDepth &&
         !problem.alpha.Is(0) &&
         FitsInChunks(planner, problem, WholeBlocks(planner));
}

void Append(const Planner& planner, const GemmProblem& problem) {
  ForEachChunk(planner, problem, WholeBlocks(planner),
               [&](const GemmProblem& chunk) { AppendChunk(planner, chunk); });
}

}  // namespace

const GemmVariant kHopperSplitGemm = {Supports, Append};

}  // namespace clblast::internal
