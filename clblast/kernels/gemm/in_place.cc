#include "clblast/kernels/gemm/in_place.h"

#include "clblast/kernels/gemm/launch.h"
#include "clblast/kernels/pack/copy.h"

namespace clblast::internal {
namespace {

// The most that TMA takes.
constexpr Index kMaxStride = Index{1} << 38;

// What a result of narrow types costs more if it is stored alone, in
// multiply-adds.
constexpr double kUnalignedStore = 350;

// In elements. A copy has 8 or 16 bytes, so narrow types move 16 at a time.
Index Alignment(DataType type) {
  return type.bytes() < 8 ? 16 / type.bytes() : 1;
}

// Instructions take operands of one byte no other way.
bool IsCopiedAlongK(const MatrixView& operand) {
  return IsAlongK(operand) || operand.type.bytes() == 1;
}

bool IsReadable(const MatrixView& operand) {
  if (!operand.structure.IsGeneral()) return false;
  if (Alignment(operand.type) == 1) return true;
  if (IsCopiedAlongK(operand) != IsAlongK(operand)) return false;
  const MatrixView stored = IsAlongK(operand) ? operand.Transposed() : operand;
  const Index strides = stored.column_stride | stored.batch_stride;
  return operand.batch_table == kNoTable &&
         stored.column_stride >= stored.rows &&
         (stored.offset | strides) % Alignment(operand.type) == 0 &&
         strides < kMaxStride;
}

// The operand, or a copy.
MatrixView Readable(const Planner& planner, const MatrixView& operand,
                    Index batch_count) {
  if (IsReadable(operand)) return operand;
  const bool along_k = IsCopiedAlongK(operand);
  const MatrixView stored = along_k ? operand.Transposed() : operand;
  const MatrixView copy = planner.ScratchMatrix(
      operand.type, RoundUp(stored.rows, Alignment(operand.type)),
      stored.columns, batch_count);
  AppendCopy(planner, stored, copy, 1.0, batch_count);
  return StandInFor(operand, along_k ? copy.Transposed() : copy);
}

}  // namespace

TimedTiling PlanInPlace(const Planner& planner, const GemmProblem& problem,
                        Tiling tiling, TileCost cost) {
  // These kernels count k in 32 bits, and always read their operands.
  if (problem.k() > kGiB || problem.alpha.Is(0)) return {tiling, kNever};
  // Their sums of int8 are int32, but those of splits would be floats.
  if (problem.b.type == kInt8 && problem.k() > kMaxInt8Depth) {
    return {tiling, kNever};
  }
  if (problem.c.type == kInt32) tiling.tasks_to_fill = 1;
  double copies = 0;
  for (const MatrixView& operand : {problem.a, problem.b.Transposed()}) {
    if (IsReadable(operand) || operand.type != problem.b.type) continue;
    tiling.packed_bytes = operand.type.bytes();
    copies += CopySeconds(planner, operand, problem.DistinctEntries(operand),
                          tiling.packed_bytes);
  }
  const MatrixView& c = problem.c;
  if (problem.b.type.is_converted() &&
      (c.offset | c.column_stride | c.batch_stride) % Alignment(c.type) != 0) {
    const double area = tiling.tile_m * tiling.tile_n;
    cost.extra_steps += kUnalignedStore * area /
                        (area + cost.load * (tiling.tile_m + tiling.tile_n));
  }
  TimedTiling best = SplitIfItPays(planner, problem, tiling, cost);
  best.seconds += copies;
  return best;
}

GemmProblem WithReadableOperands(const Planner& planner, GemmProblem problem) {
  if (problem.a.type == problem.b.type) {
    problem.a =
        Readable(planner, problem.a, problem.DistinctEntries(problem.a));
  }
  problem.b = Readable(planner, problem.b.Transposed(),
                       problem.DistinctEntries(problem.b))
                  .Transposed();
  return problem;
}

void ForEachLayout(const GemmProblem& square,
                   absl::FunctionRef<void(const GemmProblem&)> append) {
  for (const MatrixView& a : {square.a, square.a.Transposed()}) {
    for (const MatrixView& b : {square.b, square.b.Transposed()}) {
      if (IsCopiedAlongK(a) == IsAlongK(a) &&
          IsCopiedAlongK(b.Transposed()) == IsAlongK(b.Transposed())) {
        append({square.alpha, a, b, square.beta, square.c, 1, square.fusion});
      }
    }
  }
}

}  // namespace clblast::internal
