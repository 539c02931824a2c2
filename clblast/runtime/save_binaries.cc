#include "clblast/runtime/save_binaries.h"

#include <chrono>
#include <thread>

#include "absl/strings/match.h"
#include "clblast/core/error.h"
#include "clblast/runtime/arguments.h"
#include "clblast/runtime/events.h"

namespace clblast::internal {
namespace {

// Whether the device soon gets round to a command that does nothing.
bool IsIdle(cl_command_queue queue) {
  cl_event event = nullptr;
  if (clEnqueueMarkerWithWaitList(queue, 0, nullptr, &event) != CL_SUCCESS) {
    return false;
  }
  const Handle<cl_event> marker(event);
  if (clFlush(queue) != CL_SUCCESS) return false;
  for (int tries = 0; tries < 500 && !HasFinished(event); ++tries) {
    std::this_thread::sleep_for(std::chrono::microseconds(100));
  }
  return HasFinished(event);
}

absl::Status Rehearse(cl_context context, cl_device_id device,
                      const Launch& launch, Program& program) {
  CLBLAST_CREATE_OR_RETURN(queue, clCreateCommandQueue, context, device, 0);
  if (!IsIdle(queue.get())) return absl::OkStatus();
  CLBLAST_ASSIGN_OR_RETURN(kernel, program.GetKernel(launch.kernel()));
  const std::lock_guard lock(kernel->mutex);
  CLBLAST_RETURN_IF_ERROR(SetArguments(kernel->handle.get(), launch, nullptr));
  const std::size_t group[] = {
      static_cast<std::size_t>(launch.grid().group_size), 1};
  CLBLAST_CALL_OR_RETURN(clEnqueueNDRangeKernel, queue.get(),
                         kernel->handle.get(), 2, nullptr, group, group, 0,
                         nullptr, nullptr);
  return OpenClStatus(clFinish(queue.get()), "clFinish");
}

}  // namespace

absl::Status SaveBinary(Workspace& workspace, cl_device_id device,
                        const Plan& plan, Program& program) {
  cl_context context = workspace.context;
  for (const Launch& launch : plan.launches()) {
    if (workspace.programs.Get(launch.program()).value_or(nullptr) !=
        &program) {
      continue;
    }
    if (workspace.programs.binaries().driver().CompilesAtLaunch() &&
        absl::StrContains(launch.program().source->text, "IsRehearsal()")) {
      CLBLAST_RETURN_IF_ERROR(Rehearse(context, device, launch, program));
    }
    return workspace.programs.binaries().Save(launch.program(), program);
  }
  return absl::OkStatus();
}

}  // namespace clblast::internal
