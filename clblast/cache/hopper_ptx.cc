#include "clblast/cache/hopper_ptx.h"

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "clblast/core/error.h"

namespace clblast::internal {

absl::StatusOr<std::string> EnableHopperInstructions(absl::string_view ptx) {
  // Without its marks the program would build, and compute nothing.
  if (!absl::StrContains(ptx, ".target sm_90") ||
      !absl::StrContains(ptx, "//@")) {
    return Error(StatusCode::kInvalidBinary,
                 "the driver's binary is not PTX for sm_90 with its comments");
  }
  return absl::StrReplaceAll(ptx, {{"//@", ""},
                                   {".target sm_90a", ".target sm_90a"},
                                   {".target sm_90", ".target sm_90a"}});
}

}  // namespace clblast::internal
