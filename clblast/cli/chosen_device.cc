#include "clblast/cli/chosen_device.h"

#include <cstdlib>

#include "absl/strings/numbers.h"

namespace clblast::internal {
namespace {

absl::StatusOr<std::size_t> ChooseIndex(const Flags& flags,
                                        const std::string& flag,
                                        const char* variable,
                                        std::size_t count) {
  if (count == 0) {
    return UsageError("there is no OpenCL %s: is a driver installed?", flag);
  }
  const char* from_environment = std::getenv(variable);
  const std::string text =
      flags.Text(flag, from_environment == nullptr ? "0" : from_environment);
  std::size_t index = 0;
  if (absl::SimpleAtoi(text, &index) && index < count) return index;
  return UsageError(
      "%s is '%s', but must be from 0 to %d: see 'clblast devices'",
      flags.Has(flag) ? "--" + flag : variable, text, count - 1);
}

}  // namespace

std::vector<std::vector<cl::Device>> AllDevices() {
  cl_uint count = 0;
  clGetPlatformIDs(0, nullptr, &count);  // To the loader, none is an error.
  std::vector<cl::Platform> platforms;
  if (count > 0) cl::Platform::get(&platforms);
  std::vector<std::vector<cl::Device>> devices(platforms.size());
  for (std::size_t i = 0; i < platforms.size(); ++i) {
    platforms[i].getDevices(CL_DEVICE_TYPE_ALL, &devices[i]);
  }
  return devices;
}

std::vector<FlagSpec> WithDeviceFlags(std::vector<FlagSpec> specs) {
  specs.push_back({"platform", "INDEX", "default: CLBLAST_PLATFORM, or 0"});
  specs.push_back({"device", "INDEX", "default: CLBLAST_DEVICE, or 0"});
  return specs;
}

absl::StatusOr<cl::Device> ChooseDevice(const Flags& flags) {
  const std::vector<std::vector<cl::Device>> devices = AllDevices();
  CLBLAST_ASSIGN_OR_RETURN(
      platform,
      ChooseIndex(flags, "platform", "CLBLAST_PLATFORM", devices.size()));
  CLBLAST_ASSIGN_OR_RETURN(
      device,
      ChooseIndex(flags, "device", "CLBLAST_DEVICE", devices[platform].size()));
  return devices[platform][device];
}

}  // namespace clblast::internal
