#include "clblast/core/program_key.h"

#include <algorithm>

#include "absl/strings/str_cat.h"

namespace clblast::internal {

ProgramKey::ProgramKey(const ProgramSource& source, Precision precision,
                       std::initializer_list<Index> values)
    : source_(&source), precision_(precision) {
  std::copy(values.begin(), values.end(), values_.begin());
}

std::string ProgramKey::Defines() const {
  std::string defines =
      absl::StrCat("-DPRECISION=", static_cast<int>(precision_));
  for (int i = 0; i < kMaxMacros && source_->macros[i] != nullptr; ++i) {
    absl::StrAppend(&defines, " -D", source_->macros[i], "=", values_[i]);
  }
  return defines;
}

}  // namespace clblast::internal
