// HGEMM on Hopper: straight from the caller's buffers where the copy engine can
// read them, and from a copy where it cannot.

#include "clblast/kernels/gemm/chunks.h"
#include "clblast/kernels/gemm/variants.h"
#include "clblast/kernels/pack/copy.h"

namespace clblast::internal {
namespace {

constexpr ProgramSource kHalf = {"gemm/hopper_half",
#include "clblast/kernels/gemm/hopper_half.cl.inc"
                                 ,
                                 {"A_ALONG_K", "B_ALONG_K"},
                                 /*needs_hopper_target=*/true};

// The engine wants addresses and strides in multiples of 16 bytes.
constexpr Index kAlignment = 8;
constexpr Index kMaxStride = Index{1} << 38;
constexpr Index kTensorMapBytes = 128;

bool IsAlongK(const MatrixView& operand) { return operand.row_stride != 1; }

// `operand` is rows by k, here and below.
bool EngineCanRead(const MatrixView& operand) {
  const MatrixView stored = IsAlongK(operand) ? operand.Transposed() : operand;
  return operand.structure.IsGeneral() && operand.batch_table == kNoTable &&
         stored.column_stride >= stored.rows &&
         (stored.offset | stored.column_stride | stored.batch_stride) %
                 kAlignment ==
             0 &&
         (stored.column_stride | stored.batch_stride) < kMaxStride;
}

// The operand, or an aligned copy that lies the same way.
MatrixView Readable(const Planner& planner, const MatrixView& operand,
                    Index items) {
  if (EngineCanRead(operand)) return operand;
  const MatrixView stored = IsAlongK(operand) ? operand.Transposed() : operand;
  const MatrixView copy = planner.ScratchMatrix(
      RoundUp(stored.rows, kAlignment), stored.columns, items);
  AppendCopy(planner, stored, copy, 1.0, items);
  return StandInFor(operand, IsAlongK(operand) ? copy.Transposed() : copy);
}

Tiling TilingOf(const Planner& planner, const GemmProblem& problem) {
  const GemmParameters& p = planner.parameters.gemm;
  const bool in_place =
      EngineCanRead(problem.a) && EngineCanRead(problem.b.Transposed());
  return {p.mwg,
          p.nwg,
          p.kwg,
          /*group_size=*/288,
          planner.device.compute_units,
          /*min_slice_depth=*/2048,
          /*packed_bytes=*/in_place ? 0 : 2};
}

bool Supports(const Planner& planner, const GemmProblem& problem) {
  return planner.parameters.gemm.variant == GemmParameters::kHopper &&
         planner.precision == Precision::kHalf && problem.k() <= kGiB &&
         !problem.alpha.Is(0) &&
         planner.plan.ScratchAvailable() >= 2 * kTensorMapBytes &&
         FitsInChunks(planner, problem, TilingOf(planner, problem));
}

void Append(const Planner& planner, const GemmProblem& problem) {
  const Tiling tiling = TilingOf(planner, problem);
  ForEachChunk(planner, problem, tiling, [&](GemmProblem chunk) {
    chunk.a = Readable(planner, chunk.a, chunk.DistinctItems(chunk.a));
    chunk.b =
        Readable(planner, chunk.b.Transposed(), chunk.DistinctItems(chunk.b))
            .Transposed();
    const ProgramKey program(
        kHalf, planner.precision,
        {IsAlongK(chunk.a), IsAlongK(chunk.b.Transposed())});
    GemmLauncher launcher(planner, chunk, tiling);
    launcher.AllocateNotes(2 * kTensorMapBytes);
    launcher.Prepare(program, "DescribeOperands", {2, 1});
    launcher.Launch(program, "GemmHalf", launcher.ResidentGroups());
    launcher.Finish();
  });
}

}  // namespace

const GemmVariant kHopperHalfGemm = {Supports, Append};

}  // namespace clblast::internal
