// Hands a launch's arguments to its kernel.

#ifndef CLBLAST_RUNTIME_ARGUMENTS_H_
#define CLBLAST_RUNTIME_ARGUMENTS_H_

#include "absl/status/status.h"
#include "clblast/core/plan.h"

namespace clblast::internal {

struct PlanBuffers {
  cl_mem scratch;
  cl_mem table;
};

// With no `buffers`, every buffer argument is null, the caller's too.
absl::Status SetArguments(cl_kernel kernel, const Launch& launch,
                          const PlanBuffers* buffers);

}  // namespace clblast::internal

#endif  // CLBLAST_RUNTIME_ARGUMENTS_H_
