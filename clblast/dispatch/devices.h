// All that the library remembers, device by device.

#ifndef CLBLAST_DISPATCH_DEVICES_H_
#define CLBLAST_DISPATCH_DEVICES_H_

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "clblast/database/database.h"
#include "clblast/runtime/workspace.h"

namespace clblast::internal {

struct DeviceState {
  DeviceState(Handle<cl_device_id> retained, const DeviceInfo& device_info);

  // Or a new sub-device could come back with this one's handle.
  const Handle<cl_device_id> handle;
  DeviceInfo info;  // Constant, but for tests that shrink the device's memory.
  // Why tuning files, or parts of them, were passed over.
  std::vector<std::string> tuning_problems;
  Database database;
  BinaryCache binaries;
};

// A sub-device's state goes some time after the user has released it. That of
// any other device is never destroyed: the driver may be gone before a
// destructor runs.
absl::StatusOr<std::shared_ptr<DeviceState>> FindDevice(cl_device_id device);

absl::StatusOr<std::shared_ptr<Workspace>> FindWorkspace(
    const std::shared_ptr<DeviceState>& device, cl_context context);

// Of all devices: programs, binaries and scratch.
void ClearMemoryCaches();

}  // namespace clblast::internal

#endif  // CLBLAST_DISPATCH_DEVICES_H_
