// For kernels that read their operands in place, by asynchronous copies, and so
// cannot resolve a structure or mend an alignment. An operand here is rows by
// k. An A of another type than B is decoded, and stays where it is.

#ifndef CLBLAST_KERNELS_GEMM_IN_PLACE_H_
#define CLBLAST_KERNELS_GEMM_IN_PLACE_H_

#include "clblast/kernels/gemm/tiling.h"

namespace clblast::internal {

// Whether its neighbours in memory run along k.
inline bool IsAlongK(const MatrixView& operand) {
  return operand.row_stride != 1;
}

// Completes `tiling`: the scratch for those copies, and split-K only if it
// pays. The time is with the copies.
TimedTiling PlanInPlace(const Planner& planner, const GemmProblem& problem,
                        Tiling tiling, const TileCost& cost);

// The same problem, with aligned copies of the operands that need them.
GemmProblem WithReadableOperands(const Planner& planner, GemmProblem problem);

// Calls `append` with each operand of `square` as it is and transposed,
// if it can be read so.
void ForEachLayout(const GemmProblem& square,
                   absl::FunctionRef<void(const GemmProblem&)> append);

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_GEMM_IN_PLACE_H_
