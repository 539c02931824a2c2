// All that the library remembers, device by device.

#ifndef CLBLAST_DISPATCH_DEVICES_H_
#define CLBLAST_DISPATCH_DEVICES_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "clblast/database/database.h"
#include "clblast/runtime/workspace.h"

namespace clblast::internal {

struct DeviceState {
  DeviceState(cl_device_id device, const DeviceInfo& device_info);

  DeviceInfo info;  // Constant, but for tests that shrink the device's memory.
  // Why tuning files, or parts of them, were passed over.
  std::vector<std::string> tuning_problems;
  Database database;
  BinaryCache binaries;
  RecentWorkspaces workspaces;
};

// The state is never destroyed: the driver may be gone before a destructor
// runs.
absl::StatusOr<DeviceState*> FindDevice(cl_device_id device);

// The devices that have been used so far.
std::vector<DeviceState*> KnownDevices();

}  // namespace clblast::internal

#endif  // CLBLAST_DISPATCH_DEVICES_H_
