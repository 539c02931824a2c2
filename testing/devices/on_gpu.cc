// Usage: on_gpu TEST [ARGUMENT...]
// Runs a test on a GPU: the device that CLBLAST_PLATFORM and CLBLAST_DEVICE
// choose if either is set, or else the first that there is.

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string>

#include "clblast/device_list/device_list.h"

namespace clblast::internal {
namespace {

bool IsGpu(cl_device_id device) {
  cl_device_type type = 0;
  clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof type, &type, nullptr);
  return (type & CL_DEVICE_TYPE_GPU) != 0;
}

bool ChooseGpu() {
  if (std::getenv("CLBLAST_PLATFORM") != nullptr ||
      std::getenv("CLBLAST_DEVICE") != nullptr) {
    return IsGpu(DeviceAt().id);
  }
  const std::vector<cl_platform_id> platforms = ListPlatforms();
  for (size_t platform = 0; platform < platforms.size(); ++platform) {
    const std::vector<cl_device_id> devices = ListDevices(platforms[platform]);
    for (size_t device = 0; device < devices.size(); ++device) {
      if (!IsGpu(devices[device])) continue;
      setenv("CLBLAST_PLATFORM", std::to_string(platform).c_str(), 1);
      setenv("CLBLAST_DEVICE", std::to_string(device).c_str(), 1);
      return true;
    }
  }
  return false;
}

}  // namespace
}  // namespace clblast::internal

int main(int /*count*/, char** arguments) {
  if (!clblast::internal::ChooseGpu()) {
    std::fputs(
        "There is no GPU, or CLBLAST_PLATFORM and CLBLAST_DEVICE choose "
        "another device.\n",
        stderr);
    return 1;
  }
  execvp(arguments[1], arguments + 1);
  std::perror(arguments[1]);
  return 1;
}
