// SGEMM by bfloat16 pieces on Hopper: split, multiply, and let the direct
// kernel do what the tensor cores have declined.

#include "clblast/kernels/gemm/chunks.h"
#include "clblast/kernels/gemm/variants.h"

namespace clblast::internal {
namespace {

constexpr ProgramSource kSplit = {"gemm/hopper_split",
#include "clblast/kernels/gemm/hopper_split.cl.inc"
                                  ,
                                  {},
                                  /*needs_hopper_target=*/true};

constexpr Index kTile = 128;
constexpr Index kDepth = 32;
// Three pieces of two bytes for each element, and then the block's magnitudes,
// padded so that a block has whole floats for each row and each step of k.
constexpr Index kBlockFloats = (kTile * kDepth * 6 + 512) / 4;
// Shallower products spend more on packing than they gain.
constexpr Index kMinDepth = 64;

Tiling TilingOf(const Planner& planner) {
  return {kTile,
          kTile,
          kDepth,
          /*group_size=*/288,
          planner.device.compute_units,
          /*min_slice_depth=*/256,
          /*packed_bytes=*/CeilDiv(4 * kBlockFloats, kTile * kDepth)};
}

Index BlocksOf(const MatrixView& operand) {
  return CeilDiv(operand.rows, kTile) * CeilDiv(operand.columns, kDepth);
}

// Room for the blocks of an operand of rows by k. The strides lead from the
// corner of one block to that of the next.
MatrixView AllocateBlocks(const Planner& planner, const MatrixView& operand,
                          Index items) {
  MatrixView packed =
      planner.ScratchMatrix(kBlockFloats, BlocksOf(operand), items);
  packed.column_stride = kBlockFloats / kDepth;
  packed.row_stride = kBlockFloats / kTile * CeilDiv(operand.columns, kDepth);
  return StandInFor(operand, packed);
}

// Returns the same problem on the packed operands.
GemmProblem AppendSplitOperands(const Planner& planner,
                                const ProgramKey& program,
                                GemmProblem problem) {
  const MatrixView a = problem.a;
  const MatrixView b = problem.b.Transposed();
  const MatrixView a_packed =
      AllocateBlocks(planner, a, problem.DistinctItems(a));
  const MatrixView b_packed =
      AllocateBlocks(planner, b, problem.DistinctItems(b));
  const Index a_blocks = BlocksOf(a) * problem.DistinctItems(a);
  const Index b_blocks = BlocksOf(b) * problem.DistinctItems(b);
  planner.plan.Add(program, "SplitOperands", {a_blocks + b_blocks, kTile})
      .Arguments(a.buffer, a.layout(), b.buffer, b.layout(),
                 Written{Buffer::Scratch()}, a_packed.layout(),
                 b_packed.layout(), planner.plan.TableBuffer(), a_blocks);
  problem.a = a_packed;
  problem.b = b_packed.Transposed();
  return problem;
}

bool Supports(const Planner& planner, const GemmProblem& problem) {
  return planner.parameters.gemm.variant == GemmParameters::kHopper &&
         planner.precision == Precision::kSingle &&
         planner.parameters.allows_split && problem.k() >= kMinDepth &&
         !problem.alpha.Is(0) &&
         FitsInChunks(planner, problem, TilingOf(planner));
}

void Append(const Planner& planner, const GemmProblem& problem) {
  const ProgramKey program(kSplit, planner.precision, {});
  const DirectParameters same_tile = {kTile, /*mdimcd=*/16, /*ndimcd=*/16,
                                      /*vwmd=*/4, /*vwnd=*/4};
  const Tiling tiling = TilingOf(planner);
  ForEachChunk(planner, problem, tiling, [&](const GemmProblem& chunk) {
    const GemmProblem packed = AppendSplitOperands(planner, program, chunk);
    GemmLauncher launcher(planner, packed, tiling);
    launcher.AllocateNotes(4 * launcher.tasks());
    launcher.Launch(program, "GemmSplit", launcher.ResidentGroups());
    launcher.UseOperands(chunk.a, chunk.b);
    launcher.Launch(DeclinedTasksProgram(planner, same_tile), "GemmDirect",
                    {launcher.tasks(), same_tile.mdimcd * same_tile.ndimcd});
    launcher.Finish();
  });
}

}  // namespace

const GemmVariant kHopperSplitGemm = {Supports, Append};

}  // namespace clblast::internal
