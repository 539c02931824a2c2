#include "absl/strings/match.h"
#include "clblast/drivers/driver.h"

namespace clblast::internal {
namespace {

class Amd : public Driver {
  // It names a device after its architecture, as in "gfx90a:sramecc+:xnack-".
  absl::Status Describe(cl_device_id, DeviceInfo& info) const override {
    if (!absl::StartsWith(info.name, "gfx")) return absl::OkStatus();
    info.architecture = info.name.substr(0, info.name.find(':'));
    // RDNA begins at gfx1010, and has wavefronts of 32.
    if (absl::StartsWith(info.name, "gfx1")) info.sub_group_size = 32;
    return absl::OkStatus();
  }
};

}  // namespace

const Driver& AmdDriver() {
  static constexpr Amd kDriver;
  return kDriver;
}

}  // namespace clblast::internal
