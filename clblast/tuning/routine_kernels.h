// Which kernels' parameters each routine's plans depend on. A test checks this
// against the plans, and against the table in docs/tuning.md.

#ifndef CLBLAST_TUNING_ROUTINE_KERNELS_H_
#define CLBLAST_TUNING_ROUTINE_KERNELS_H_

#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"

namespace clblast::internal {

// Both are lists of words.
struct RoutineKernels {
  const char* routines;
  const char* kernels;
};

absl::Span<const RoutineKernels> RoutineKernelsTable();

// Empty if there is no such routine. Case does not matter.
std::vector<std::string> KernelsOfRoutine(absl::string_view routine);

}  // namespace clblast::internal

#endif  // CLBLAST_TUNING_ROUTINE_KERNELS_H_
