// Hopper's best instructions need the PTX target sm_90a, which no build option
// selects. But NVIDIA's program "binary" is PTX text. So kernels write those
// instructions as comments that start with "//@", and we compile, edit the PTX
// and load it again. That is how the driver behaves, not what it promises: if
// it fails, a portable kernel runs.

#ifndef CLBLAST_CACHE_HOPPER_PTX_H_
#define CLBLAST_CACHE_HOPPER_PTX_H_

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace clblast::internal {

absl::StatusOr<std::string> EnableHopperInstructions(absl::string_view ptx);

}  // namespace clblast::internal

#endif  // CLBLAST_CACHE_HOPPER_PTX_H_
