// Takes a program's binary for the caches.
//
// Some drivers compile a kernel once more at its first launch, and a binary has
// that work only if it is taken afterwards. We cannot wait for the caller's
// queue, so a kernel that calls IsRehearsal() is launched first, to no effect,
// on a queue of ours. That is left out if the device is busy.

#ifndef CLBLAST_RUNTIME_SAVE_BINARIES_H_
#define CLBLAST_RUNTIME_SAVE_BINARIES_H_

#include "absl/status/status.h"
#include "clblast/core/plan.h"
#include "clblast/runtime/workspace.h"

namespace clblast::internal {

// `program` is one of the plan's, in `workspace`.
absl::Status SaveBinary(Workspace& workspace, cl_device_id device,
                        const Plan& plan, Program& program);

}  // namespace clblast::internal

#endif  // CLBLAST_RUNTIME_SAVE_BINARIES_H_
