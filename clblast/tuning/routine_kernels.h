// Which kernels' parameters each routine's plans depend on. A test checks this
// against the plans, and against the table in docs/tuning.md.

#ifndef CLBLAST_TUNING_ROUTINE_KERNELS_H_
#define CLBLAST_TUNING_ROUTINE_KERNELS_H_

#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"

namespace clblast::internal {

// Each is a list of words.
struct RoutineKernels {
  const char* routines;
  const char* main_kernels;  // Where the routines' time goes.
  // For packing, which takes O(n^2) of a product's O(n^3), and for odd shapes.
  const char* minor_kernels;
};

absl::Span<const RoutineKernels> RoutineKernelsTable();

// Null if there is no such routine. Case does not matter.
const RoutineKernels* KernelsOfRoutine(absl::string_view routine);

std::vector<std::string> Words(absl::string_view list);

}  // namespace clblast::internal

#endif  // CLBLAST_TUNING_ROUTINE_KERNELS_H_
