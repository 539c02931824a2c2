// Parameters for any device, from its type, its vendor and its limits.

#ifndef CLBLAST_DATABASE_RULES_H_
#define CLBLAST_DATABASE_RULES_H_

#include "clblast/core/device_info.h"
#include "clblast/kernels/parameters.h"

namespace clblast::internal {

// From the fastest parameters to those that ask the least of a driver.
enum class Ambition {
  kFastest,
  kSecondBest,  // Humbler tensor cores, if there are such. Or else portable.
  kPortable,    // Plain OpenCL C 1.2, within the device's stated limits.
  kModest,      // Also small groups, little local memory, and no packing.
};

Parameters ParametersByRule(const DeviceInfo& device, Precision precision,
                            Ambition ambition, bool strict_math);

}  // namespace clblast::internal

#endif  // CLBLAST_DATABASE_RULES_H_
