#include "clblast/kernels/solve/solve.h"

namespace clblast::internal {

void AppendEverySolve(const Planner& planner) {
  MatrixView triangle = PlaceholderMatrix(1, 1);
  triangle.structure.upper = 0;
  AppendVectorSolve(planner, triangle, PlaceholderVector(1));
  AppendMatrixSolve(planner, 1.0, triangle, PlaceholderMatrix(1, 2));
}

}  // namespace clblast::internal
