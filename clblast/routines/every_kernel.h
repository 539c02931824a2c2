// What FillCache compiles.

#ifndef CLBLAST_ROUTINES_EVERY_KERNEL_H_
#define CLBLAST_ROUTINES_EVERY_KERNEL_H_

#include "clblast/kernels/planner.h"

namespace clblast::internal {

// A launch of every program that any routine can use with these parameters. The
// plan is not to be run.
void PlanEveryKernel(const Planner& planner, DataType type);

}  // namespace clblast::internal

#endif  // CLBLAST_ROUTINES_EVERY_KERNEL_H_
