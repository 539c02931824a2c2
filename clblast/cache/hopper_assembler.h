// NVIDIA's program "binary" is PTX, which takes the driver tenths of a second
// to assemble in every process that finds its own cache cold. It also loads
// machine code, at once, but only its CUDA side will hand that out.

#ifndef CLBLAST_CACHE_HOPPER_ASSEMBLER_H_
#define CLBLAST_CACHE_HOPPER_ASSEMBLER_H_

#include <string>

#include "absl/status/statusor.h"
#include "clblast/core/opencl.h"

namespace clblast::internal {

// Needs only the CUDA library that is part of the driver, and already loaded.
absl::StatusOr<std::string> AssembleForHopper(cl_device_id device,
                                              const std::string& ptx);

}  // namespace clblast::internal

#endif  // CLBLAST_CACHE_HOPPER_ASSEMBLER_H_
