#include "clblast/kernels/gemm/in_place.h"

#include "clblast/kernels/gemm/launch.h"
#include "clblast/kernels/pack/copy.h"

namespace clblast::internal {
namespace {

// The most that Hopper's copy engine takes.
constexpr Index kMaxStride = Index{1} << 38;

// In elements: half moves 16 bytes at a time, and doubles one by one.
Index Alignment(const Planner& planner) {
  return planner.precision == Precision::kHalf ? 8 : 1;
}

bool IsReadable(const Planner& planner, const MatrixView& operand) {
  if (!operand.structure.IsGeneral()) return false;
  if (Alignment(planner) == 1) return true;
  const MatrixView stored = IsAlongK(operand) ? operand.Transposed() : operand;
  const Index strides = stored.column_stride | stored.batch_stride;
  return operand.batch_table == kNoTable &&
         stored.column_stride >= stored.rows &&
         (stored.offset | strides) % Alignment(planner) == 0 &&
         strides < kMaxStride;
}

// The operand, or a copy that lies the same way.
MatrixView Readable(const Planner& planner, const MatrixView& operand,
                    Index items) {
  if (IsReadable(planner, operand)) return operand;
  const MatrixView stored = IsAlongK(operand) ? operand.Transposed() : operand;
  const MatrixView copy = planner.ScratchMatrix(
      RoundUp(stored.rows, Alignment(planner)), stored.columns, items);
  AppendCopy(planner, stored, copy, 1.0, items);
  return StandInFor(operand, IsAlongK(operand) ? copy.Transposed() : copy);
}

}  // namespace

Index BytesToCopy(const Planner& planner, const GemmProblem& problem) {
  return IsReadable(planner, problem.a) &&
                 IsReadable(planner, problem.b.Transposed())
             ? 0
             : ElementBytes(planner.precision);
}

GemmProblem WithReadableOperands(const Planner& planner, GemmProblem problem) {
  problem.a = Readable(planner, problem.a, problem.DistinctItems(problem.a));
  problem.b = Readable(planner, problem.b.Transposed(),
                       problem.DistinctItems(problem.b))
                  .Transposed();
  return problem;
}

}  // namespace clblast::internal
