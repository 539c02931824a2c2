#include "clblast/core/error.h"

#include <string>

#include "absl/strings/cord.h"

namespace clblast::internal {
namespace {

constexpr absl::string_view kCodePayload = "clblast/StatusCode";

}  // namespace

absl::Status ErrorWithMessage(StatusCode code, absl::string_view message) {
  absl::Status status = absl::UnknownError(message);
  status.SetPayload(kCodePayload,
                    absl::Cord(std::to_string(static_cast<int>(code))));
  return status;
}

StatusCode CodeOf(const absl::Status& status) {
  if (status.ok()) return StatusCode::kSuccess;
  const auto payload = status.GetPayload(kCodePayload);
  if (!payload) return StatusCode::kUnknownError;
  return static_cast<StatusCode>(std::stoi(std::string(*payload)));
}

}  // namespace clblast::internal
