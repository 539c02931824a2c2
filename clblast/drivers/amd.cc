#include <utility>

#include "absl/strings/match.h"
#include "clblast/drivers/driver.h"

namespace clblast::internal {
namespace {

class Amd : public Driver {
  absl::Status Describe(cl_device_id, DeviceInfo& info) const override {
    DescribeAmd(info.name, info);
    return absl::OkStatus();
  }
};

}  // namespace

const Driver& AmdDriver() {
  static constexpr Amd kDriver;
  return kDriver;
}

void DescribeAmd(const std::string& name, DeviceInfo& info) {
  // It names a GPU after its architecture, from Vega on.
  if (!absl::StartsWith(name, "gfx")) return;
  info.architecture = name.substr(0, name.find(':'));
  // These are built-in functions of clang's. Where the driver has another
  // compiler, or gives RDNA wavefronts of 64, their programs do not build.
  constexpr std::pair<const char*, const char*> kInstructions[] = {
      {"gfx11", "wmma_gfx11"}, {"gfx120", "wmma_gfx12"}, {"gfx908", "mfma"},
      {"gfx90a", "mfma"},      {"gfx94", "mfma"},        {"gfx95", "mfma"}};
  for (const auto& [prefix, instruction] : kInstructions) {
    if (!absl::StartsWith(name, prefix)) continue;
    info.matrix_instructions.push_back({instruction, "half", false});
    info.matrix_instructions.push_back({instruction, "int8", false});
    // The first CDNA takes bfloat16 in another shape.
    if (info.architecture == "gfx908") continue;
    info.matrix_instructions.push_back({instruction, "bfloat16", false});
  }
  if (absl::StartsWith(name, "gfx103") || info.architecture == "gfx906") {
    info.matrix_instructions.push_back({"dot4", "int8", false});
  }
}

}  // namespace clblast::internal
