#include "clblast/kernels/solve/solve.h"

namespace clblast::internal {

void AppendEverySolve(const Planner& planner) {
  MatrixView triangle = PlaceholderMatrix(2, 2);
  triangle.structure.upper = 0;
  MatrixView band = triangle;
  band.structure.lower = 1;
  for (const MatrixView& a : {triangle, triangle.Transposed(), band}) {
    AppendVectorSolve(planner, a, PlaceholderVector(2));
  }
  AppendMatrixSolve(planner, 1.0, triangle, PlaceholderMatrix(2, 2));
}

}  // namespace clblast::internal
