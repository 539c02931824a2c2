#include "clblast/dispatch/devices.h"

#include <mutex>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "clblast/core/environment.h"
#include "clblast/core/error.h"
#include "clblast/core/log.h"
#include "clblast/database/shipped.h"
#include "clblast/database/tuning_files.h"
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
      binaries(device, info, DiskCache(GetEnvironment().cache_folder)),
      workspaces(binaries, info.ScratchLimit()) {
  // Later sources win. A shipped entry that does not fit leaves the rule in
  // place.
  for (const Entry& entry : ShippedEntries(info)) {
    database.Apply(entry).IgnoreError();
  }
  const std::vector<Entry> entries = ReadTuningFiles(
      GetEnvironment().tuning_folder, info.name, tuning_problems);
  for (const Entry& entry : entries) {
    const absl::Status status = database.Apply(entry);
    if (status.ok()) continue;
    tuning_problems.push_back(absl::StrCat(entry.origin, ": ", entry.kernel,
                                           " in ", NameOf(entry.precision),
                                           ": ", status.message()));
  }
  for (const std::string& problem : tuning_problems) {
    if (IsLogging()) Log("ignored " + problem);
  }
}

absl::StatusOr<DeviceState*> FindDevice(cl_device_id device) {
  Registry& registry = GetRegistry();
  const std::lock_guard lock(registry.mutex);
  const auto found = registry.devices.find(device);
  if (found != registry.devices.end()) return found->second;

  CLBLAST_RETURN_IF_ERROR(GetEnvironment().status);
  CLBLAST_ASSIGN_OR_RETURN(info, QueryDevice(device));
  // A released sub-device's handle could otherwise come back as another's.
  CLBLAST_RETURN_IF_ERROR(
      OpenClStatus(clRetainDevice(device), "clRetainDevice"));
  return registry.devices.emplace(device, new DeviceState(device, info))
      .first->second;
}

std::vector<DeviceState*> KnownDevices() {
  Registry& registry = GetRegistry();
  const std::lock_guard lock(registry.mutex);
  std::vector<DeviceState*> states;
  for (const auto& [device, state] : registry.devices) states.push_back(state);
  return states;
}

}  // namespace clblast::internal
