#include "clblast/database/database.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_join.h"
#include "clblast/core/error.h"
#include "clblast/database/kernel_names.h"
#include "clblast/database/rules.h"

namespace clblast::internal {
namespace {

// Keeps the products that the checks form from overflowing. Only a threshold
// has a use for more.
constexpr std::size_t kMaxValue = 1 << 20;

// kPrecisions.size() if `precision` is not one of them.
std::size_t IndexOf(Precision precision) {
  return std::find(kPrecisions.begin(), kPrecisions.end(), precision) -
         kPrecisions.begin();
}

absl::Status UnknownKernel(StatusCode code, absl::string_view name) {
  const auto append_name = [](std::string* text, const KernelName& kernel) {
    text->append(kernel.name);
  };
  return Error(code, "there is no kernel '%s': the names are %s", name,
               absl::StrJoin(KernelNames(), ", ", append_name));
}

absl::Status CheckPrecision(StatusCode code, Precision precision) {
  if (IndexOf(precision) < kPrecisions.size()) return absl::OkStatus();
  return Error(code,
               "the precision is %d, but must be 16, 32, 64, 3232 or 6464",
               static_cast<int>(precision));
}

absl::Status Assign(const KernelName& kernel, const ParameterMap& values,
                    Parameters& parameters) {
  absl::Status too_large;
  for (const Field& field : kernel.fields(parameters)) {
    const auto found = values.find(field.name);
    if (found == values.end()) {
      if (absl::string_view(field.name) != kVariantField) {
        return Error(StatusCode::kMissingOverrideParameter,
                     "%s needs a value for %s", kernel.name, field.name);
      }
      *field.value = 0;
      continue;
    }
    *field.value = std::min<std::size_t>(found->second, kUnbounded);
    if (found->second > kMaxValue &&
        field.value != &parameters.gemm_routine.min_indirect_size) {
      too_large.Update(Error(StatusCode::kInvalidValue,
                             "%s is %d, but must be at most %d", field.name,
                             found->second, kMaxValue));
    }
  }
  return too_large;
}

}  // namespace

Database::Database(DeviceInfo device, bool strict_math)
    : device_(std::move(device)) {
  for (Precision precision : kPrecisions) {
    const auto by_rule = [&](Ambition ambition) {
      return ParametersByRule(device_, precision, ambition, strict_math);
    };
    ladders_[IndexOf(precision)] =
        std::make_shared<const ParameterLadder>(ParameterLadder{
            by_rule(Ambition::kFastest), by_rule(Ambition::kSecondBest),
            by_rule(Ambition::kPortable), by_rule(Ambition::kModest)});
  }
}

std::shared_ptr<const ParameterLadder> Database::Find(
    Precision precision) const {
  const std::lock_guard lock(mutex_);
  return ladders_.at(IndexOf(precision));
}

absl::Status Database::Override(absl::string_view kernel_name,
                                Precision precision,
                                const ParameterMap& values) {
  return Apply({std::string(kernel_name), precision, values, "override"});
}

absl::Status Database::Apply(const Entry& entry) {
  const auto& [kernel_name, precision, values, origin] = entry;
  const KernelName* kernel = FindKernelName(kernel_name);
  if (kernel == nullptr) {
    return UnknownKernel(StatusCode::kInvalidOverrideKernel, kernel_name);
  }
  CLBLAST_RETURN_IF_ERROR(CheckPrecision(StatusCode::kInvalidValue, precision));

  const std::lock_guard lock(mutex_);
  auto ladder =
      std::make_shared<ParameterLadder>(*ladders_[IndexOf(precision)]);
  CLBLAST_RETURN_IF_ERROR(Assign(*kernel, values, ladder->front()));
  CLBLAST_RETURN_IF_ERROR(kernel->check(ladder->front(), device_, precision));
  ladders_[IndexOf(precision)] = std::move(ladder);
  origins_[{kernel_name, precision}] = origin;
  return absl::OkStatus();
}

absl::Status Database::Retrieve(absl::string_view kernel_name,
                                Precision precision,
                                ParameterMap& values) const {
  const KernelName* kernel = FindKernelName(kernel_name);
  if (kernel == nullptr) {
    return UnknownKernel(StatusCode::kDatabaseError, kernel_name);
  }
  CLBLAST_RETURN_IF_ERROR(
      CheckPrecision(StatusCode::kDatabaseError, precision));
  for (const auto& [name, value] : kernel->Get(Find(precision)->front())) {
    values[name] = value;
  }
  return absl::OkStatus();
}

std::string Database::OriginOf(const std::string& kernel_name,
                               Precision precision) const {
  const std::lock_guard lock(mutex_);
  const auto found = origins_.find({kernel_name, precision});
  return found == origins_.end() ? "rule" : found->second;
}

}  // namespace clblast::internal
