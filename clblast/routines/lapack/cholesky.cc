// A = L L^H, and solutions from that.

#include "clblast/routines/lapack/arguments.h"
#include "clblast/routines/lapack/lapack.h"
#include "clblast/routines/lapack/steps.h"

namespace clblast::internal {
namespace {

// Of `count` columns from `first` on, which the earlier ones have left.
void Cholesky(const Steps& steps, const MatrixView& a, const MatrixView& info,
              Index first, Index count) {
  const Index width = CholeskyWidth(steps.planner);
  if (count <= width) {
    AppendCholeskyPanel(steps.planner, a, info, first, steps.batch_count);
    return;
  }
  const Index left = FirstHalf(count, width), right = count - left,
              middle = first + left;
  const MatrixView l = a.Block(middle, first, a.rows, left);
  Cholesky(steps, a, info, first, left);
  steps.Multiply(-1, l, Adjoint(l.Block(0, 0, right, left)), 1,
                 Hermitian(Lower(a.Block(middle, middle, a.rows, right))));
  Cholesky(steps, a, info, middle, right);
}

}  // namespace

absl::Status PlanPotrf(const Planner& planner, Layout layout, Triangle triangle,
                       size_t n, const StridedMatrixArgument& a,
                       const ArrayArgument& info, size_t batch_count) {
  Checker check = CheckerOf(planner, {{"n", n}, {"batch_count", batch_count}});
  const bool is_lower = check.IsLower(triangle);
  const MatrixView a_view = check.Matrices(kA, a, batch_count, layout, n, n);
  const MatrixView info_view = CheckInfo(check, info, batch_count);
  check.Apart(kA, a_view, batch_count);
  CLBLAST_RETURN_IF_ERROR(check.status());
  // If A = U^H U, then its transpose is L L^H for L = U^T.
  const MatrixView lower = is_lower ? a_view : a_view.Transposed();
  ForEachPartOfBatch(planner, lower, batch_count,
                     [&](const Steps& steps, Index entry) {
                       Cholesky(steps, lower.FromEntry(entry),
                                info_view.FromEntry(entry), 0, n);
                     });
  return absl::OkStatus();
}

absl::Status PlanPotrs(const Planner& planner, Layout layout, Triangle triangle,
                       size_t n, size_t nrhs, const StridedMatrixArgument& a,
                       const StridedMatrixArgument& b, size_t batch_count) {
  Checker check = CheckerOf(
      planner, {{"n", n}, {"nrhs", nrhs}, {"batch_count", batch_count}});
  const bool is_lower = check.IsLower(triangle);
  const MatrixView a_view = check.Matrices(kA, a, batch_count, layout, n, n);
  const MatrixView b_view = check.Matrices(kB, b, batch_count, layout, n, nrhs);
  check.Apart(kB, b_view, batch_count);
  if (!check.ok() || batch_count == 0) return check.status();
  const Steps steps = {planner, static_cast<Index>(batch_count)};
  const MatrixView l = Lower(is_lower ? a_view : Adjoint(a_view));
  steps.Solve(l, b_view);
  steps.Solve(Adjoint(l), b_view);
  return absl::OkStatus();
}

}  // namespace clblast::internal
