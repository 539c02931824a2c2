#include "clblast/kernels/matvec/matvec.h"

#include "clblast/kernels/matvec/launch.h"

namespace clblast::internal {
namespace {

constexpr const MatvecVariant* kVariants[] = {
    &kGeneralMatvec,   &kCpuSmallMatvec, &kCpuMatvec, &kSymmetricRowsMatvec,
    &kSymmetricMatvec, &kTilesMatvec,    &kRowsMatvec};

void Accept(const Planner& planner, const MatvecProblem& problem,
            const MatvecVariant& variant, const MatvecOffer& offer) {
  offer.launch ? AppendMatvecLaunch(planner, problem, *offer.launch)
               : variant.append(planner, problem);
}

void AcceptAny(const Planner& planner, const MatvecProblem& problem,
               const MatvecVariant& variant) {
  const MatvecOffer offer = variant.offer(planner, problem);
  if (offer.seconds != kNever) Accept(planner, problem, variant, offer);
}

// Of equals, the first wins. The last takes every problem.
void AppendFastest(const Planner& planner, const MatvecProblem& problem) {
  const MatvecVariant* best = &kRowsMatvec;
  double least = kNever;
  for (const MatvecVariant* variant : kVariants) {
    const MatvecOffer offer = variant->offer(planner, problem);
    if (offer.seconds >= least) continue;
    if (IsBoundByHost(planner, offer.seconds)) {
      return Accept(planner, problem, *variant, offer);
    }
    best = variant;
    least = offer.seconds;
  }
  Accept(planner, problem, *best, best->offer(planner, problem));
}

}  // namespace

void AppendMatvec(const Planner& planner, const MatvecProblem& problem) {
  if (problem.alpha != 0.0) return AppendFastest(planner, problem);
  if (problem.beta == 1.0) return;
  MatvecProblem no_terms = problem;
  no_terms.a.columns = 0;
  kRowsMatvec.append(planner, no_terms);
}

VectorView FirstColumn(const MatrixView& matrix) {
  return {{matrix.offset, matrix.rows, matrix.row_stride, kNoTable,
           matrix.structure.Has(Structure::kConjugated)},
          matrix.buffer,
          matrix.type};
}

void AppendMatvecInPlace(const Planner& planner, const MatrixView& a,
                         const VectorView& x) {
  // Results wait in scratch. If they do not all fit, those go first that no
  // other row needs.
  const Index rows = planner.plan.ScratchAvailable() / x.type.value_bytes();
  const Index parts = CeilDiv(x.size, rows);
  for (Index part = 0; part < parts; ++part) {
    const Index first =
        (a.structure.upper == 0 ? parts - 1 - part : part) * rows;
    AppendMatvec(planner, {1.0, a.Block(first, 0, rows, a.columns), x, 0.0,
                           x.Slice(first, rows), /*is_in_place=*/true});
  }
}

void AppendEveryMatvec(const Planner& planner, DataType type) {
  const VectorView x = PlaceholderVector(type, 64);
  const MatrixView general = PlaceholderMatrix(type, 64, 64);
  MatrixView triangle = general;
  triangle.structure.upper = 0;
  for (const MatrixView& a :
       {general, general.Transposed(), triangle, triangle.Transposed()}) {
    const MatvecProblem problem = {1.0, a, x, 0.0, x};
    for (const MatvecVariant* variant : kVariants) {
      AcceptAny(planner, problem, *variant);
    }
  }
  MatrixView symmetric = PlaceholderMatrix(type, 512, 512);
  symmetric.structure = {kUnbounded, 0, 0, Structure::kMirrored};
  const VectorView y = PlaceholderVector(type, 512);
  AcceptAny(planner, {1.0, symmetric, y, 0.0, y}, kSymmetricRowsMatvec);
  // Of those that take it packed too, the same wins at every size.
  symmetric.column_growth = -1;
  AppendMatvec(planner, {1.0, symmetric, y, 0.0, y});
}

}  // namespace clblast::internal
