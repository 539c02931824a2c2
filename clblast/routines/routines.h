// Every routine as a pure function from its arguments to a plan. clblast.h says
// what each computes. None appends anything unless all its arguments are right.

#ifndef CLBLAST_ROUTINES_ROUTINES_H_
#define CLBLAST_ROUTINES_ROUTINES_H_

#include <cstddef>

#include "absl/status/status.h"
#include "clblast/core/argument.h"
#include "clblast/kernels/planner.h"

namespace clblast::internal {

absl::Status PlanGemm(const Planner& planner, Layout layout,
                      Transpose a_transpose, Transpose b_transpose,
                      std::size_t m, std::size_t n, std::size_t k, Scalar alpha,
                      const MatrixArgument& a, const MatrixArgument& b,
                      Scalar beta, const MatrixArgument& c);

}  // namespace clblast::internal

#endif  // CLBLAST_ROUTINES_ROUTINES_H_
