#include "clblast/routines/level2.h"

#include "clblast/kernels/matvec/matvec.h"
#include "clblast/kernels/rank_update/rank_update.h"
#include "clblast/kernels/solve/solve.h"
#include "clblast/routines/checker.h"

namespace clblast::internal {
namespace {

// The routines differ in how A is stored. Given its view, these check the
// vectors and do the rest.

// y = alpha a x + beta y
absl::Status PlanProduct(const Planner& planner, Checker& check, Scalar alpha,
                         const MatrixView& a, const VectorArgument& x,
                         Scalar beta, const VectorArgument& y) {
  const MatvecProblem problem = {alpha, a, check.Vector(kX, x, a.columns), beta,
                                 check.Vector(kY, y, a.rows)};
  if (check.ok()) AppendMatvec(planner, problem);
  return check.status();
}

// x = a x, or x = inverse(a) x
absl::Status PlanInPlace(const Planner& planner, Checker& check,
                         decltype(AppendVectorSolve) append,
                         const MatrixView& a, const VectorArgument& x) {
  const VectorView x_view = check.Vector(kX, x, a.rows);
  if (check.ok()) append(planner, a, x_view);
  return check.status();
}

// a += alpha x y^T, or alpha x y^H
absl::Status PlanGeneralUpdate(const Planner& planner, Layout layout, size_t m,
                               size_t n, Scalar alpha, const VectorArgument& x,
                               const VectorArgument& y, const MatrixArgument& a,
                               bool conjugates_y) {
  Checker check(planner, {{"m", m}, {"n", n}});
  const MatrixView a_view = check.Matrix(kA, a, layout, m, n);
  const VectorView x_view = check.Vector(kX, x, m);
  const VectorView y_view = check.Vector(kY, y, n);
  CLBLAST_RETURN_IF_ERROR(check.status());
  AppendRankUpdate(
      planner,
      {alpha, x_view, conjugates_y ? y_view.Conjugated() : y_view, a_view});
  return absl::OkStatus();
}

// a += alpha x x^H, or with a `y`, alpha x y^H + conj(alpha) y x^H
absl::Status PlanHermitianUpdate(const Planner& planner, Checker& check,
                                 const MatrixView& triangle, Scalar alpha,
                                 const VectorArgument& x,
                                 const VectorArgument* y = nullptr) {
  const VectorView x_view = check.Vector(kX, x, triangle.rows);
  const VectorView y_view =
      y == nullptr ? x_view : check.Vector(kY, *y, triangle.rows);
  CLBLAST_RETURN_IF_ERROR(check.status());
  AppendRankUpdate(planner, {alpha, x_view, y_view.Conjugated(),
                             Hermitian(triangle), y != nullptr});
  return absl::OkStatus();
}

}  // namespace

absl::Status PlanGemv(const Planner& planner, Layout layout,
                      Transpose a_transpose, size_t m, size_t n, Scalar alpha,
                      const MatrixArgument& a, const VectorArgument& x,
                      Scalar beta, const VectorArgument& y) {
  Checker check(planner, {{"m", m}, {"n", n}});
  const MatrixView stored = check.Matrix(kA, a, layout, m, n);
  return PlanProduct(planner, check, alpha, check.Apply(a_transpose, stored), x,
                     beta, y);
}

absl::Status PlanGbmv(const Planner& planner, Layout layout,
                      Transpose a_transpose, size_t m, size_t n, size_t kl,
                      size_t ku, Scalar alpha, const MatrixArgument& a,
                      const VectorArgument& x, Scalar beta,
                      const VectorArgument& y) {
  Checker check(planner, {{"m", m}, {"n", n}});
  const MatrixView stored = check.Banded(a, layout, m, n, kl, ku);
  return PlanProduct(planner, check, alpha, check.Apply(a_transpose, stored), x,
                     beta, y);
}

absl::Status PlanHemv(const Planner& planner, Layout layout, Triangle triangle,
                      size_t n, Scalar alpha, const MatrixArgument& a,
                      const VectorArgument& x, Scalar beta,
                      const VectorArgument& y) {
  Checker check(planner, {{"n", n}});
  const MatrixView stored = check.DenseTriangle(kA, a, layout, triangle, n);
  return PlanProduct(planner, check, alpha, Hermitian(stored), x, beta, y);
}

absl::Status PlanHbmv(const Planner& planner, Layout layout, Triangle triangle,
                      size_t n, size_t k, Scalar alpha, const MatrixArgument& a,
                      const VectorArgument& x, Scalar beta,
                      const VectorArgument& y) {
  Checker check(planner, {{"n", n}});
  const MatrixView stored = check.BandedTriangle(a, layout, triangle, n, k);
  return PlanProduct(planner, check, alpha, Hermitian(stored), x, beta, y);
}

absl::Status PlanHpmv(const Planner& planner, Layout layout, Triangle triangle,
                      size_t n, Scalar alpha, const ArrayArgument& ap,
                      const VectorArgument& x, Scalar beta,
                      const VectorArgument& y) {
  Checker check(planner, {{"n", n}});
  const MatrixView stored = check.PackedTriangle(ap, layout, triangle, n);
  return PlanProduct(planner, check, alpha, Hermitian(stored), x, beta, y);
}

absl::Status PlanTrmv(const Planner& planner, Layout layout, Triangle triangle,
                      Transpose a_transpose, Diagonal diagonal, size_t n,
                      const MatrixArgument& a, const VectorArgument& x) {
  Checker check(planner, {{"n", n}});
  const MatrixView stored = check.DenseTriangle(kA, a, layout, triangle, n);
  return PlanInPlace(planner, check, AppendMatvecInPlace,
                     check.Apply(a_transpose, diagonal, stored), x);
}

absl::Status PlanTbmv(const Planner& planner, Layout layout, Triangle triangle,
                      Transpose a_transpose, Diagonal diagonal, size_t n,
                      size_t k, const MatrixArgument& a,
                      const VectorArgument& x) {
  Checker check(planner, {{"n", n}});
  const MatrixView stored = check.BandedTriangle(a, layout, triangle, n, k);
  return PlanInPlace(planner, check, AppendMatvecInPlace,
                     check.Apply(a_transpose, diagonal, stored), x);
}

absl::Status PlanTpmv(const Planner& planner, Layout layout, Triangle triangle,
                      Transpose a_transpose, Diagonal diagonal, size_t n,
                      const ArrayArgument& ap, const VectorArgument& x) {
  Checker check(planner, {{"n", n}});
  const MatrixView stored = check.PackedTriangle(ap, layout, triangle, n);
  return PlanInPlace(planner, check, AppendMatvecInPlace,
                     check.Apply(a_transpose, diagonal, stored), x);
}

absl::Status PlanTrsv(const Planner& planner, Layout layout, Triangle triangle,
                      Transpose a_transpose, Diagonal diagonal, size_t n,
                      const MatrixArgument& a, const VectorArgument& x) {
  Checker check(planner, {{"n", n}});
  const MatrixView stored = check.DenseTriangle(kA, a, layout, triangle, n);
  return PlanInPlace(planner, check, AppendVectorSolve,
                     check.Apply(a_transpose, diagonal, stored), x);
}

absl::Status PlanTbsv(const Planner& planner, Layout layout, Triangle triangle,
                      Transpose a_transpose, Diagonal diagonal, size_t n,
                      size_t k, const MatrixArgument& a,
                      const VectorArgument& x) {
  Checker check(planner, {{"n", n}});
  const MatrixView stored = check.BandedTriangle(a, layout, triangle, n, k);
  return PlanInPlace(planner, check, AppendVectorSolve,
                     check.Apply(a_transpose, diagonal, stored), x);
}

absl::Status PlanTpsv(const Planner& planner, Layout layout, Triangle triangle,
                      Transpose a_transpose, Diagonal diagonal, size_t n,
                      const ArrayArgument& ap, const VectorArgument& x) {
  Checker check(planner, {{"n", n}});
  const MatrixView stored = check.PackedTriangle(ap, layout, triangle, n);
  return PlanInPlace(planner, check, AppendVectorSolve,
                     check.Apply(a_transpose, diagonal, stored), x);
}

absl::Status PlanGer(const Planner& planner, Layout layout, size_t m, size_t n,
                     Scalar alpha, const VectorArgument& x,
                     const VectorArgument& y, const MatrixArgument& a) {
  return PlanGeneralUpdate(planner, layout, m, n, alpha, x, y, a,
                           /*conjugates_y=*/false);
}

absl::Status PlanGerc(const Planner& planner, Layout layout, size_t m, size_t n,
                      Scalar alpha, const VectorArgument& x,
                      const VectorArgument& y, const MatrixArgument& a) {
  return PlanGeneralUpdate(planner, layout, m, n, alpha, x, y, a,
                           /*conjugates_y=*/true);
}

absl::Status PlanHer(const Planner& planner, Layout layout, Triangle triangle,
                     size_t n, Scalar alpha, const VectorArgument& x,
                     const MatrixArgument& a) {
  Checker check(planner, {{"n", n}});
  return PlanHermitianUpdate(planner, check,
                             check.DenseTriangle(kA, a, layout, triangle, n),
                             alpha, x);
}

absl::Status PlanHpr(const Planner& planner, Layout layout, Triangle triangle,
                     size_t n, Scalar alpha, const VectorArgument& x,
                     const ArrayArgument& ap) {
  Checker check(planner, {{"n", n}});
  return PlanHermitianUpdate(
      planner, check, check.PackedTriangle(ap, layout, triangle, n), alpha, x);
}

absl::Status PlanHer2(const Planner& planner, Layout layout, Triangle triangle,
                      size_t n, Scalar alpha, const VectorArgument& x,
                      const VectorArgument& y, const MatrixArgument& a) {
  Checker check(planner, {{"n", n}});
  return PlanHermitianUpdate(planner, check,
                             check.DenseTriangle(kA, a, layout, triangle, n),
                             alpha, x, &y);
}

absl::Status PlanHpr2(const Planner& planner, Layout layout, Triangle triangle,
                      size_t n, Scalar alpha, const VectorArgument& x,
                      const VectorArgument& y, const ArrayArgument& ap) {
  Checker check(planner, {{"n", n}});
  return PlanHermitianUpdate(planner, check,
                             check.PackedTriangle(ap, layout, triangle, n),
                             alpha, x, &y);
}

}  // namespace clblast::internal
