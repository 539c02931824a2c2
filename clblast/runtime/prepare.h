// Finds a launch's kernel, and any refusal that can be foreseen, so that a plan
// is not found to be too much for the device when half of it has run.

#ifndef CLBLAST_RUNTIME_PREPARE_H_
#define CLBLAST_RUNTIME_PREPARE_H_

#include "absl/status/statusor.h"
#include "clblast/cache/program_cache.h"
#include "clblast/core/device_info.h"
#include "clblast/core/plan.h"

namespace clblast::internal {

struct PreparedLaunch {
  Program* program;
  Kernel* kernel;
};

// Builds the program if it must. Fails with the status that the launch would
// get, if it is beyond the limits that the driver reports.
absl::StatusOr<PreparedLaunch> Prepare(const Launch& launch,
                                       const DeviceInfo& device,
                                       ProgramCache& programs);

}  // namespace clblast::internal

#endif  // CLBLAST_RUNTIME_PREPARE_H_
