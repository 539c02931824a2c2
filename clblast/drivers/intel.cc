#include <algorithm>

#include "clblast/drivers/driver.h"

namespace clblast::internal {
namespace {

// From cl_intel_device_attribute_query, which not every system's headers have.
constexpr cl_device_info kIpVersion = 0x4250;
constexpr cl_device_info kEnginesInSubSlice = 0x4254;
constexpr cl_device_info kFeatures = 0x4256;
constexpr cl_bitfield kDpasFeature = 1 << 1;

// Zero on drivers from before 2021, which lack that extension.
template <typename T>
T Attribute(cl_device_id device, cl_device_info name) {
  T value = 0;
  return clGetDeviceInfo(device, name, sizeof value, &value, nullptr) ==
                 CL_SUCCESS
             ? value
             : 0;
}

class Intel : public Driver {
  absl::Status Describe(cl_device_id device, DeviceInfo& info) const override {
    if (info.is_cpu) {
      // It compiles for SPIR first, so no macro of its own names the processor.
      info.build_options += " -DINTEL_CPU";
      return absl::OkStatus();
    }
    // It counts vector engines, of which a work-group takes eight or more.
    const Index engines =
        std::max<Index>(8, Attribute<cl_uint>(device, kEnginesInSubSlice));
    info.compute_units = CeilDiv(info.compute_units, engines);
    const auto version = Attribute<cl_uint>(device, kIpVersion);
    const auto features = Attribute<cl_bitfield>(device, kFeatures);
    DescribeIntel(version >> 22, version >> 14 & 0xff,
                  (features & kDpasFeature) != 0, info);
    return absl::OkStatus();
  }
};

}  // namespace

const Driver& IntelDriver() {
  static constexpr Intel kDriver;
  return kDriver;
}

void DescribeIntel(int major, int minor, bool has_xmx, DeviceInfo& info) {
  if (major < 12) return;
  info.architecture = major >= 30   ? "xe3"
                      : major >= 20 ? "xe2"
                      : minor >= 70 ? "xe-lpg"
                      : minor >= 60 ? "xe-hpc"
                      : minor >= 50 ? "xe-hpg"
                                    : "xe-lp";
  if (!has_xmx) return;
  // The instruction takes the narrowest sub-group that the device has.
  const bool is_wide = major >= 20 || info.architecture == "xe-hpc";
  for (const char* input : {"half", "bfloat16", "int8"}) {
    info.matrix_instructions.push_back(
        {is_wide ? "dpas16" : "dpas8", input, true});
  }
}

}  // namespace clblast::internal
