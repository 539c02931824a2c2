#include "clblast/database/parameter_text.h"

#include <string>
#include <utility>

#include "absl/strings/str_split.h"

namespace clblast::internal {

ParameterMap ParseParameters(absl::string_view text) {
  ParameterMap parameters;
  for (absl::string_view word : absl::StrSplit(text, ' ', absl::SkipEmpty())) {
    const std::pair<std::string, std::string> sides = absl::StrSplit(word, '=');
    parameters[sides.first] = std::stoull(sides.second);
  }
  return parameters;
}

}  // namespace clblast::internal
