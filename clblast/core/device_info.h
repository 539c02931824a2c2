// What planning knows about a device. Tests make these up.

#ifndef CLBLAST_CORE_DEVICE_INFO_H_
#define CLBLAST_CORE_DEVICE_INFO_H_

#include <algorithm>
#include <string>

#include "clblast/core/integers.h"

namespace clblast::internal {

struct DeviceInfo {
  std::string name;
  // All that tells this device's compiler from another: versions and vendors.
  std::string driver;
  bool is_cpu = false;
  bool has_double = false;
  // 90 for compute capability 9.0. Zero unless the driver is NVIDIA's.
  int nvidia_capability = 0;
  int nvidia_driver = 0;  // 580 for NVIDIA's driver 580.65.06.
  Index compute_units = 1;
  Index max_group_size = 64;
  Index local_memory_bytes = 16 * kKiB;
  Index global_memory_bytes = kGiB;
  Index max_buffer_bytes = 256 * kMiB;
  Index max_argument_bytes = kKiB;  // Of all of one kernel's together.
  Index vector_bytes = 4;           // Of the native float vector.

  // Shared by devices that differ only in size. Empty if we cannot tell.
  std::string Architecture() const {
    return nvidia_capability > 0 ? "sm_" + std::to_string(nvidia_capability)
                                 : "";
  }

  bool IsHopper() const { return nvidia_capability == 90; }

  // Whether a kernel can fill in a TMA descriptor. Drivers 545 and 550 take its
  // strides in units of 16 bytes, and older ones lack the instruction.
  bool CanWriteTensorMaps() const { return IsHopper() && nvidia_driver >= 555; }

  // Of a CPU. AVX-512 has 32, and narrower units are taken to have 16.
  Index VectorRegisters() const { return vector_bytes >= 64 ? 32 : 16; }

  // What a CPU's core can keep of an operand: half of its second-level cache.
  // OpenCL does not tell that size, but drivers size local memory after it.
  Index CachedOperandBytes() const {
    return std::clamp(local_memory_bytes / 2, 128 * kKiB, 512 * kKiB);
  }

  // The most scratch that one call takes.
  Index ScratchLimit() const {
    return std::min({kGiB, global_memory_bytes / 8, max_buffer_bytes});
  }
};

}  // namespace clblast::internal

#endif  // CLBLAST_CORE_DEVICE_INFO_H_
