#include "clblast/drivers/driver.h"

namespace clblast::internal {
namespace {

class Rusticl : public Driver {
  absl::Status Describe(cl_device_id, DeviceInfo& info) const override {
    // Mesa inlines every function itself. If clang has done so first, most
    // variables stay in scratch memory, and a build takes minutes.
    info.build_options += " -Dalways_inline=";
    return absl::OkStatus();
  }
};

}  // namespace

const Driver& RusticlDriver() {
  static constexpr Rusticl kDriver;
  return kDriver;
}

}  // namespace clblast::internal
