// Descriptions of devices, like those that drivers give.

#ifndef CLBLAST_TESTING_UNIT_MADE_UP_DEVICES_H_
#define CLBLAST_TESTING_UNIT_MADE_UP_DEVICES_H_

#include <vector>

#include "clblast/database/architectures.h"
#include "clblast/drivers/driver.h"

namespace clblast::internal {

inline constexpr DataType kComplexSingle = *DataType::Named("complex single");
inline constexpr DataType kComplexDouble = *DataType::Named("complex double");

inline DeviceInfo Phone() {
  DeviceInfo device;
  device.name = "phone";
  device.compute_units = 4;
  return device;
}

inline DeviceInfo Radeon() {
  DeviceInfo device;
  device.name = "radeon";
  device.has_double = true;
  device.compute_units = 60;
  device.clock_mhz = 2200;
  device.floats_per_cycle = 64;
  device.max_group_size = 256;
  device.local_memory_bytes = 64 * kKiB;
  device.global_memory_bytes = 16 * kGiB;
  device.max_buffer_bytes = 4 * kGiB;
  return device;
}

inline DeviceInfo Nvidia(int capability) {
  DeviceInfo device = Radeon();
  device.name = "nvidia";
  device.vendor = Vendor::kNvidia;
  device.driver = "nvidia";
  device.clock_mhz = 1980;
  DescribeNvidia(capability, 580, device);
  device.compute_units = 132;
  device.max_group_size = 1024;
  device.local_memory_bytes = 48 * kKiB;
  return WithArchitecture(device);
}

// On AMD's own driver.
inline DeviceInfo Amd(const char* architecture) {
  DeviceInfo device = Radeon();
  device.name = architecture;
  device.vendor = Vendor::kAmd;
  DescribeAmd(architecture, device);
  return WithArchitecture(device);
}

// On Intel's own driver.
inline DeviceInfo Intel(int major, int minor, bool has_xmx) {
  DeviceInfo device = Radeon();
  device.name = "intel";
  device.vendor = Vendor::kIntel;
  device.compute_units = 32;
  device.max_group_size = 1024;
  device.has_double = major > 12 || minor >= 60;
  DescribeIntel(major, minor, has_xmx, device);
  if (!has_xmx) device.matrix_instructions = {{"dot4", "int8", true}};
  return WithArchitecture(device);
}

// By Apple, Arm or Qualcomm.
inline DeviceInfo Mobile(Vendor vendor) {
  DeviceInfo device = Phone();
  device.vendor = vendor;
  device.max_group_size = 256;
  device.local_memory_bytes = 32 * kKiB;
  return WithArchitecture(device);
}

inline DeviceInfo Cpu(Index vector_bytes) {
  DeviceInfo device = Radeon();
  device.name = "cpu";
  device.is_cpu = true;
  device.compute_units = 8;
  device.max_group_size = 4096;
  device.local_memory_bytes = 512 * kKiB;
  device.vector_bytes = vector_bytes;
  return WithArchitecture(device);
}

inline DeviceInfo ArmCpu() {
  DeviceInfo device = Cpu(16);
  device.is_arm64 = true;
  return device;
}

// Some CPU drivers allow groups of one item only.
inline DeviceInfo SerialCpu() {
  DeviceInfo device = Cpu(16);
  device.max_group_size = 1;
  device.local_memory_bytes = 32 * kKiB;
  return device;
}

inline std::vector<DeviceInfo> AllDevices() {
  return {Phone(),
          Radeon(),
          Nvidia(80),
          Nvidia(86),
          Nvidia(90),
          Amd("gfx1100"),
          Intel(12, 55, true),
          Mobile(Vendor::kArm),
          Cpu(16),
          Cpu(32),
          Cpu(64),
          ArmCpu(),
          SerialCpu()};
}

}  // namespace clblast::internal

#endif  // CLBLAST_TESTING_UNIT_MADE_UP_DEVICES_H_
