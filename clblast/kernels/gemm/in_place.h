// Operands for the kernels whose copies are asynchronous, and so cannot resolve
// a structure or mend an alignment. An operand here is rows by k.

#ifndef CLBLAST_KERNELS_GEMM_IN_PLACE_H_
#define CLBLAST_KERNELS_GEMM_IN_PLACE_H_

#include "clblast/kernels/gemm/problem.h"
#include "clblast/kernels/planner.h"

namespace clblast::internal {

// Whether its neighbours in memory run along k.
inline bool IsAlongK(const MatrixView& operand) {
  return operand.row_stride != 1;
}

// The scratch for each element of the operands: none if both can be read where
// they are.
Index BytesToCopy(const Planner& planner, const GemmProblem& problem);

// The same problem, with aligned copies of the operands that need them.
GemmProblem WithReadableOperands(const Planner& planner, GemmProblem problem);

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_GEMM_IN_PLACE_H_
