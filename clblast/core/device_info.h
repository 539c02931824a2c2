// What planning knows about a device. Tests make these up.

#ifndef CLBLAST_CORE_DEVICE_INFO_H_
#define CLBLAST_CORE_DEVICE_INFO_H_

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "clblast/core/integers.h"

namespace clblast::internal {

enum class Vendor { kOther, kAmd, kApple, kArm, kIntel, kNvidia, kQualcomm };

struct MatrixInstruction {
  std::string_view name;   // As in the vendor's manual.
  std::string_view input;  // A data type's name, or "pieces of floats".
  // False if it is reached in a way that the driver does not document.
  bool is_documented;
};

struct DeviceInfo {
  std::string name;
  Vendor vendor = Vendor::kOther;
  // Shared by devices that differ only in size. Empty if we cannot tell.
  std::string architecture;
  std::string driver;  // Its name in drivers/driver.cc. Empty if it has none.
  // All that tells this device's compiler from another: versions and vendors.
  std::string driver_version;
  std::string build_options;  // What every program needs here.
  bool is_cpu = false;
  bool is_arm64 = false;  // Of a CPU.
  bool has_double = false;
  bool has_int64 = true;  // Only the embedded profile may lack them.

  Index compute_units = 1;
  Index clock_mhz = 1000;
  Index vector_bytes = 4;  // Of the native float vector.
  std::vector<MatrixInstruction> matrix_instructions;
  // Whether our tests of those have run on this architecture and driver.
  bool is_tested = false;

  // What no driver tells: see database/architectures.h.
  Index floats_per_cycle = 32;  // The multiply-adds of one compute unit.
  Index sub_group_size = 32;
  Index register_bytes = 512;   // The most that a GPU's work-item should take.
  Index best_group_size = 256;  // And the most work-items in a group.
  bool has_fast_local_memory = true;

  Index max_group_size = 64;
  Index local_memory_bytes = 16 * kKiB;
  Index global_memory_bytes = kGiB;
  Index max_buffer_bytes = 256 * kMiB;
  Index max_argument_bytes = kKiB;  // Of all of one kernel's together.
  // Some drivers report one work-group size for every kernel, or less local
  // memory than they grant. Their compilers refuse what really is too much.
  Index placeholder_group_size = 0;
  bool understates_local_memory = false;

  bool Has(std::string_view instruction, std::string_view input) const {
    return std::any_of(matrix_instructions.begin(), matrix_instructions.end(),
                       [&](const MatrixInstruction& own) {
                         return own.name == instruction && own.input == input;
                       });
  }

  // For a kernel that has no parameter for it.
  Index UsualGroupSize() const {
    return FloorPowerOfTwo(std::min(best_group_size, max_group_size));
  }

  // Of a CPU. AVX-512 and 64-bit Arm have 32. Others are taken to have 16.
  Index VectorRegisters() const {
    return vector_bytes >= 64 || is_arm64 ? 32 : 16;
  }

  // What a CPU's core can keep of an operand: half of its second-level cache.
  // OpenCL does not tell that size, but drivers size local memory after it.
  Index CachedOperandBytes() const {
    return std::clamp(local_memory_bytes / 2, 128 * kKiB, 512 * kKiB);
  }

  // Work that only one of a CPU's cores can do then holds up the rest.
  bool HasManyCores() const { return is_cpu && compute_units > 8; }

  // The most scratch that one call takes.
  Index ScratchLimit() const {
    return std::min({kGiB, global_memory_bytes / 8, max_buffer_bytes});
  }
};

}  // namespace clblast::internal

#endif  // CLBLAST_CORE_DEVICE_INFO_H_
