// Routines on vectors.

#ifndef CLBLAST_ROUTINES_LEVEL1_H_
#define CLBLAST_ROUTINES_LEVEL1_H_

#include "absl/status/status.h"
#include "clblast/core/argument.h"
#include "clblast/kernels/planner.h"

namespace clblast::internal {

absl::Status PlanRotg(const Planner& planner, const ArrayArgument& sa,
                      const ArrayArgument& sb, const ArrayArgument& sc,
                      const ArrayArgument& ss);
absl::Status PlanRotmg(const Planner& planner, const ArrayArgument& sd1,
                       const ArrayArgument& sd2, const ArrayArgument& sx1,
                       const ArrayArgument& sy1, const ArrayArgument& sparam);
absl::Status PlanRot(const Planner& planner, size_t n, const VectorArgument& x,
                     const VectorArgument& y, Scalar cos, Scalar sin);
absl::Status PlanRotm(const Planner& planner, size_t n, const VectorArgument& x,
                      const VectorArgument& y, const ArrayArgument& sparam);
absl::Status PlanSwap(const Planner& planner, size_t n, const VectorArgument& x,
                      const VectorArgument& y);
absl::Status PlanScal(const Planner& planner, size_t n, Scalar alpha,
                      const VectorArgument& x);
absl::Status PlanCopy(const Planner& planner, size_t n, const VectorArgument& x,
                      const VectorArgument& y);
absl::Status PlanAxpy(const Planner& planner, size_t n, Scalar alpha,
                      const VectorArgument& x, const VectorArgument& y);
absl::Status PlanHad(const Planner& planner, size_t n, Scalar alpha,
                     const VectorArgument& x, const VectorArgument& y,
                     Scalar beta, const VectorArgument& z);
// Also Dotu.
absl::Status PlanDot(const Planner& planner, size_t n, const ArrayArgument& dot,
                     const VectorArgument& x, const VectorArgument& y);
absl::Status PlanDotc(const Planner& planner, size_t n,
                      const ArrayArgument& dot, const VectorArgument& x,
                      const VectorArgument& y);
absl::Status PlanNrm2(const Planner& planner, size_t n,
                      const ArrayArgument& nrm2, const VectorArgument& x);
absl::Status PlanAsum(const Planner& planner, size_t n,
                      const ArrayArgument& asum, const VectorArgument& x);
absl::Status PlanSum(const Planner& planner, size_t n, const ArrayArgument& sum,
                     const VectorArgument& x);
absl::Status PlanAmax(const Planner& planner, size_t n,
                      const ArrayArgument& imax, const VectorArgument& x);
absl::Status PlanAmin(const Planner& planner, size_t n,
                      const ArrayArgument& imin, const VectorArgument& x);
absl::Status PlanMax(const Planner& planner, size_t n,
                     const ArrayArgument& imax, const VectorArgument& x);
absl::Status PlanMin(const Planner& planner, size_t n,
                     const ArrayArgument& imin, const VectorArgument& x);

}  // namespace clblast::internal

#endif  // CLBLAST_ROUTINES_LEVEL1_H_
