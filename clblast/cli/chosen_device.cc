#include "clblast/cli/chosen_device.h"

#include "clblast/device_list/device_list.h"

namespace clblast::internal {
namespace {

GivenIndex IndexIn(const Flags& flags, const std::string& flag,
                   const char* variable) {
  return flags.Has(flag) ? GivenIndex{"--" + flag, flags.Text(flag, "")}
                         : GivenIndex::InVariable(variable);
}

}  // namespace

std::vector<FlagSpec> WithDeviceFlags(std::vector<FlagSpec> specs) {
  specs.push_back({"platform", "INDEX", "default: CLBLAST_PLATFORM, or 0"});
  specs.push_back({"device", "INDEX", "default: CLBLAST_DEVICE, or 0"});
  return specs;
}

absl::StatusOr<cl::Device> ChooseDevice(const Flags& flags) {
  const IndexedDevice found =
      DeviceAt(IndexIn(flags, "platform", "CLBLAST_PLATFORM"),
               IndexIn(flags, "device", "CLBLAST_DEVICE"));
  if (found.id == nullptr) return UsageError("%s", found.why_none);
  return cl::Device(found.id);
}

}  // namespace clblast::internal
