#include "absl/strings/match.h"
#include "clblast/drivers/driver.h"

namespace clblast::internal {
namespace {

class Pocl : public Driver {
  absl::Status Describe(cl_device_id, DeviceInfo& info) const override {
    // POCL 3 aborts if a program's binary is taken while one of its kernels
    // runs, unless that kernel has no required work-group size. It compiles for
    // the size of each launch anyway.
    if (absl::StrContains(info.driver_version, "PoCL HSTR: pthread")) {
      info.build_options += " -Dreqd_work_group_size=work_group_size_hint";
    }
    return absl::OkStatus();
  }

  bool CompilesAtLaunch() const override { return true; }
};

}  // namespace

const Driver& PoclDriver() {
  static constexpr Pocl kDriver;
  return kDriver;
}

}  // namespace clblast::internal
