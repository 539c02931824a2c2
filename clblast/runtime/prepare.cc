#include "clblast/runtime/prepare.h"

#include "clblast/core/error.h"

namespace clblast::internal {
namespace {

absl::Status CheckLimits(const Launch& launch, const DeviceInfo& device,
                         const KernelLimits& limits) {
  const Index max_group_size = limits.max_group_size;
  if (launch.grid().group_size > max_group_size &&
      max_group_size != device.placeholder_group_size) {
    return Error(StatusCode::kInvalidLocalThreadsTotal,
                 "%s: the driver allows this kernel work-groups of only %d",
                 launch.Describe(), max_group_size);
  }
  const Index local_bytes = limits.local_memory_bytes;
  if (local_bytes > device.local_memory_bytes &&
      !device.understates_local_memory) {
    return Error(StatusCode::kOpenCLOutOfResources,
                 "%s: it takes %d bytes of local memory, and the device has %d",
                 launch.Describe(), local_bytes, device.local_memory_bytes);
  }
  if (launch.ArgumentBytes() > device.max_argument_bytes) {
    return Error(StatusCode::kOpenCLOutOfResources,
                 "%s: its arguments have %d bytes, and the device takes %d",
                 launch.Describe(), launch.ArgumentBytes(),
                 device.max_argument_bytes);
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<PreparedLaunch> Prepare(const Launch& launch,
                                       const DeviceInfo& device,
                                       ProgramCache& programs) {
  CLBLAST_ASSIGN_OR_RETURN(program, programs.Get(launch.program()));
  CLBLAST_ASSIGN_OR_RETURN(kernel, program->GetKernel(launch.kernel()));
  if (absl::Status status = CheckLimits(launch, device, kernel->limits);
      !status.ok()) {
    program->Refuse(status);
    return status;
  }
  return PreparedLaunch{program, kernel};
}

}  // namespace clblast::internal
