#include "clblast/kernels/solve/solve.h"

#include "clblast/kernels/matvec/matvec.h"
#include "clblast/kernels/pack/copy.h"
#include "clblast/kernels/solve/variants.h"

namespace clblast::internal {
namespace {

constexpr const Variant<VectorSolve>* kVectorVariants[] = {
    &kSerialVectorSolve, &kSegmentsVectorSolve};

VectorSolve AsVectors(const MatrixSolve& p) {
  return {p.a, FirstColumn(p.b), p.b.columns, p.b.column_stride};
}

// A few right-hand sides are vectors.
constexpr Variant<MatrixSolve> kFewColumnsSolve = {
    [](const Planner& planner, const MatrixSolve& p) {
      if (p.batch_count > 1) return kNever;
      const VectorSolve solve = AsVectors(p);
      return Fastest(kVectorVariants, planner, solve).seconds(planner, solve) +
             (p.alpha == 1.0 ? 0
                             : CopySeconds(planner, p.b, 1, p.b.type.bytes()));
    },
    [](const Planner& planner, const MatrixSolve& p) {
      if (p.alpha != 1.0) AppendCopy(planner, p.b, p.b, p.alpha);
      const VectorSolve solve = AsVectors(p);
      Fastest(kVectorVariants, planner, solve).append(planner, solve);
    }};

constexpr const Variant<MatrixSolve>* kMatrixVariants[] = {
    &kFewColumnsSolve, &kSerialMatrixSolve, &kBlocksMatrixSolve};

}  // namespace

void AppendVectorSolve(const Planner& planner, const MatrixView& a,
                       const VectorView& x) {
  const VectorSolve problem = {a, x};
  Fastest(kVectorVariants, planner, problem).append(planner, problem);
}

void AppendMatrixSolve(const Planner& planner, Scalar alpha,
                       const MatrixView& a, const MatrixView& b,
                       Index batch_count) {
  const MatrixSolve problem = {alpha, a, b, batch_count};
  Fastest(kMatrixVariants, planner, problem).append(planner, problem);
}

void AppendEverySolve(const Planner& planner, DataType type) {
  MatrixView triangle = PlaceholderMatrix(type, 2, 2);
  triangle.structure.upper = 0;
  MatrixView band = triangle;
  band.structure.lower = 1;
  for (const MatrixView& a : {triangle, triangle.Transposed(), band}) {
    AppendVectorSolve(planner, a, PlaceholderVector(type, 2));
  }
  // With too many columns to be taken as vectors.
  AppendMatrixSolve(
      planner, 1.0, triangle,
      PlaceholderMatrix(type, 2, planner.device.compute_units + 1));
}

}  // namespace clblast::internal
