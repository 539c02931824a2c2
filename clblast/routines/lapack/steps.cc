#include "clblast/routines/lapack/steps.h"

#include <algorithm>

#include "clblast/kernels/gemm/gemm.h"
#include "clblast/kernels/pack/copy.h"
#include "clblast/kernels/solve/solve.h"

namespace clblast::internal {

MatrixView Lower(const MatrixView& a) {
  MatrixView lower = a;
  lower.structure = {kUnbounded, 0, 0,
                     a.structure.flags & Structure::kConjugated};
  return lower;
}

MatrixView UnitLower(const MatrixView& a) {
  MatrixView lower = Lower(a);
  lower.structure.flags |= Structure::kUnitDiagonal;
  return lower;
}

MatrixView Upper(const MatrixView& a) {
  return Lower(a.Transposed()).Transposed();
}

Index Steps::LinesInScratch(DataType type, Index size) const {
  return planner.plan.ScratchAvailable() / 4 / type.BytesOf(size) / batch_count;
}

void Steps::Copy(const MatrixView& source,
                 const MatrixView& destination) const {
  if (IsEmpty(destination)) return;
  AppendCopy(planner, source, destination, 1.0, batch_count);
}

MatrixView Steps::CopyToScratch(const MatrixView& source) const {
  const MatrixView copy = Scratch(source, source.rows, source.columns);
  Copy(source, copy);
  return copy;
}

void Steps::SetZero(const MatrixView& a) const { Copy(a.Block(0, 0, 0, 0), a); }

void Steps::SetIdentity(const MatrixView& a, Index row) const {
  // A band of one diagonal, which is never read.
  MatrixView identity = a;
  identity.structure = {0, 0, -row, Structure::kUnitDiagonal};
  Copy(identity, a);
}

void Steps::Multiply(double alpha, const MatrixView& a, const MatrixView& b,
                     double beta, const MatrixView& c) const {
  if (IsEmpty(c) || IsEmpty(a)) return;
  AppendGemm(planner, {Scalar(alpha), a, b, Scalar(beta), c, batch_count});
}

void Steps::Solve(const MatrixView& triangle, const MatrixView& b) const {
  if (!IsEmpty(b)) AppendMatrixSolve(planner, 1.0, triangle, b, batch_count);
}

void Steps::SolveOnRight(const MatrixView& triangle,
                         const MatrixView& b) const {
  Solve(triangle.Transposed(), b.Transposed());
}

void Steps::SwapRows(const MatrixView& a, const MatrixView& pivots, Index first,
                     Order order) const {
  if (IsEmpty(a) || IsEmpty(pivots)) return;
  AppendRowSwaps(planner, a, pivots, first, order, batch_count);
}

void ForEachPartOfBatch(
    const Planner& planner, const MatrixView& a, Index batch_count,
    absl::FunctionRef<void(const Steps& steps, Index entry)> append) {
  // No driver refuses a launch with a work-group for each.
  constexpr Index kMaxEntries = 1 << 20;
  // The smallest matrices may need more scratch than their own size.
  constexpr Index kMinElements = 16;
  const Index fitting = Steps{planner}.LinesInScratch(
      a.type, std::max(kMinElements, a.rows * a.columns));
  const Index entries = std::clamp<Index>(fitting, 1, kMaxEntries);
  for (Index entry = 0; entry < batch_count; entry += entries) {
    const Plan::ScratchScope scope(planner.plan);
    append({planner, std::min(entries, batch_count - entry)}, entry);
  }
}

}  // namespace clblast::internal
