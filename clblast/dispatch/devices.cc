#include "clblast/dispatch/devices.h"

#include <mutex>

#include "absl/container/flat_hash_map.h"
#include "clblast/core/environment.h"
#include "clblast/core/error.h"
#include "clblast/runtime/queries.h"

namespace clblast::internal {
namespace {

struct Registry {
  std::mutex mutex;
  absl::flat_hash_map<cl_device_id, DeviceState*> devices;
};

Registry& GetRegistry() {
  static auto* const registry = new Registry;
  return *registry;
}

}  // namespace

DeviceState::DeviceState(cl_device_id device, const DeviceInfo& device_info)
    : info(device_info),
      database(info, GetEnvironment().strict_math),
      workspaces(device, info.ScratchLimit()) {}

absl::StatusOr<DeviceState*> FindDevice(cl_device_id device) {
  Registry& registry = GetRegistry();
  const std::lock_guard lock(registry.mutex);
  const auto found = registry.devices.find(device);
  if (found != registry.devices.end()) return found->second;

  CLBLAST_RETURN_IF_ERROR(GetEnvironment().status);
  CLBLAST_ASSIGN_OR_RETURN(info, QueryDevice(device));
  // A released sub-device's handle could otherwise come back as another's.
  clRetainDevice(device);
  return registry.devices.emplace(device, new DeviceState(device, info))
      .first->second;
}

}  // namespace clblast::internal
