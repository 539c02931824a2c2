// NVIDIA's program "binary" is PTX text, and it loads an edited one. That rests
// on how the driver behaves, and not on what it documents.

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "clblast/core/error.h"
#include "clblast/drivers/driver.h"

namespace clblast::internal {
namespace {

// From extensions that not every system's headers have.
constexpr cl_device_info kCapabilityMajor = 0x4000;
constexpr cl_device_info kCapabilityMinor = 0x4001;

class Nvidia : public Driver {
  // Which is as well, since its platform does not answer while the process
  // exits.
  bool NeedsPlatformVersion() const override { return false; }

  // With migrations from several threads, its own thread has crashed.
  bool CanMigrate() const override { return false; }

  absl::Status Describe(cl_device_id device, DeviceInfo& info) const override {
    int capability = 0;
    for (const cl_device_info part : {kCapabilityMajor, kCapabilityMinor}) {
      cl_uint digits = 0;
      CLBLAST_CALL_OR_RETURN(clGetDeviceInfo, device, part, sizeof digits,
                             &digits, nullptr);
      capability = 10 * capability + digits;
    }
    DescribeNvidia(capability, ReleaseOf(info), info);
    return absl::OkStatus();
  }

  // Hopper's best instructions need the target sm_90a, which no build option
  // selects. So kernels write them as PTX comments that start with "//@".
  bool NeedsEdit(const ProgramSource& source) const override {
    return absl::StrContains(source.text, "\"//@");
  }

  absl::StatusOr<std::string> Edit(const std::string& ptx) const override {
    // Without its marks the program would build, and compute nothing.
    if (!absl::StrContains(ptx, ".target sm_90") ||
        !absl::StrContains(ptx, "//@")) {
      return Error(
          StatusCode::kInvalidBinary,
          "the driver's binary is not PTX for sm_90 with its comments");
    }
    return absl::StrReplaceAll(ptx, {{"//@", ""},
                                     {".target sm_90a", ".target sm_90a"},
                                     {".target sm_90", ".target sm_90a"}});
  }
};

}  // namespace

const Driver& NvidiaDriver() {
  static constexpr Nvidia kDriver;
  return kDriver;
}

void DescribeNvidia(int capability, Index driver_release, DeviceInfo& info) {
  info.architecture = "sm_" + std::to_string(capability);
  info.is_tested = capability == 90 && driver_release == 580;
  info.placeholder_group_size = 256;
  info.understates_local_memory = true;
  std::vector<MatrixInstruction>& all = info.matrix_instructions;
  if (capability < 75) return;
  for (const char* input : {"half", "int8"}) {
    all.push_back({capability < 80 ? "mma.m16n8k8" : "mma.sync", input, true});
  }
  if (capability < 80) return;
  all.push_back({"mma.sync", "bfloat16", true});
  // The ordinary arithmetic of the others outruns a split.
  if (capability == 80) all.push_back({"mma.sync", "pieces of floats", true});
  if (capability != 90) return;
  all.push_back({"mma.sync", "double", false});
  all.push_back({"mma.sync", "complex double", false});
  all.push_back({"wgmma", "pieces of floats", false});
  // The rest are read through TMA descriptors that a kernel fills in. Drivers
  // 545 and 550 take their strides in other units, and older ones cannot do it.
  if (driver_release < 555) return;
  for (const char* input : {"half", "bfloat16", "E4M3", "E5M2", "int8"}) {
    all.push_back({"wgmma", input, false});
  }
}

}  // namespace clblast::internal
