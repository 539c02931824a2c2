#include "clblast/kernels/gemm/in_place.h"

#include <algorithm>

#include "absl/container/inlined_vector.h"
#include "clblast/kernels/gemm/launch.h"
#include "clblast/kernels/pack/align.h"
#include "clblast/kernels/pack/copy.h"

namespace clblast::internal {
namespace {

// The most that TMA takes.
constexpr Index kMaxStride = Index{1} << 38;

// The host's time to plan and enqueue a copy and a product, in launches.
constexpr double kLeastLaunchesWithCopy = 2.75;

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

// The operand with the lines of its copy as columns.
MatrixView AsCopied(const MatrixView& operand) {
  return IsCopiedAlongK(operand) ? operand.Transposed() : operand;
}

// Whoever has set GEMM's kernels gets the copy that can be set, too.
bool TakesAlignedCopy(const Planner& planner, const MatrixView& operand) {
  return CanAlign(AsCopied(operand)) &&
         !planner.parameters.gemm.min_indirect_size;
}

// Copies the operands that cannot be read where they are.
class Copier {
 public:
  Copier(const Planner& planner, const GemmProblem& problem)
      : planner_(planner),
        has_room_(2.0 * (problem.m() + problem.n()) * problem.k() *
                      problem.batch_count * problem.b.type.bytes() <
                  planner.plan.ScratchAvailable()) {}

  // The operand, or what will be its copy after Finish().
  MatrixView Readable(const MatrixView& operand, Index batch_count) {
    if (IsReadable(operand)) return operand;
    const MatrixView source = AsCopied(operand);
    const bool is_aligned_copy = TakesAlignedCopy(planner_, operand);
    const bool pads = has_room_ && source.rows > 4 * kCacheLineElements;
    const Index unit = !is_aligned_copy ? Alignment(operand.type)
                       : pads           ? kCacheLineElements
                                        : kSectorElements;
    const MatrixView copy = planner_.ScratchMatrix(
        operand.type, RoundUp(source.rows, unit), source.columns, batch_count);
    if (is_aligned_copy) {
      pending_.push_back({source, copy, batch_count});
    } else {
      AppendCopy(planner_, source, copy, 1.0, batch_count);
    }
    return StandInFor(operand,
                      IsCopiedAlongK(operand) ? copy.Transposed() : copy);
  }

  void Finish() { AppendAlignedCopies(planner_, pending_); }

 private:
  // Long lines are read faster if they start at these, which the scratch of a
  // chunk does not allow for.
  static constexpr Index kCacheLineElements = 64;
  // TMA takes twice as long over lines that do not start at these.
  static constexpr Index kSectorElements = 16;

  const Planner& planner_;
  const bool has_room_;
  absl::InlinedVector<AlignedCopy, 2> pending_;
};

}  // namespace

TimedTiling PlanInPlace(const Planner& planner, const GemmProblem& problem,
                        Tiling tiling, const TileCost& cost) {
  // These kernels count k in 32 bits, and always read their operands.
  if (problem.k() > kGiB || problem.alpha.Is(0)) return {tiling, kNever};
  // Their sums of int8 are int32, but those of splits would be floats.
  if (problem.b.type == kInt8 && problem.k() > kMaxInt8Depth) {
    return {tiling, kNever};
  }
  if (problem.c.type == kInt32) tiling.tasks_to_fill = 1;
  double copies = 0;
  int aligned = 0;
  for (const MatrixView& operand : {problem.a, problem.b.Transposed()}) {
    if (IsReadable(operand) || operand.type != problem.b.type) continue;
    tiling.packed_bytes = operand.type.bytes();
    copies += CopySeconds(planner, operand, problem.DistinctEntries(operand),
                          tiling.packed_bytes);
    aligned += TakesAlignedCopy(planner, operand);
  }
  // One launch makes both.
  if (aligned == 2) copies -= planner.figures().LaunchSeconds();
  TimedTiling best = SplitIfItPays(planner, problem, tiling, cost);
  best.seconds += copies;
  if (aligned > 0) {
    best.seconds =
        std::max(best.seconds,
                 kLeastLaunchesWithCopy * planner.figures().LaunchSeconds());
  }
  return best;
}

GemmProblem WithReadableOperands(const Planner& planner, GemmProblem problem) {
  Copier copier(planner, problem);
  if (problem.a.type == problem.b.type) {
    problem.a = copier.Readable(problem.a, problem.DistinctEntries(problem.a));
  }
  problem.b =
      copier
          .Readable(problem.b.Transposed(), problem.DistinctEntries(problem.b))
          .Transposed();
  copier.Finish();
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
